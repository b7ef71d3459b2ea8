import { jobOf } from '@/harvest/text/match-job';
import { JOBS } from '@/harvest/text/vocabulary/jobs';
import { groupBy } from '@/lib/base/collections';
import { SHORT_PROMPT, sessionsIn, type TableClause, type TableGroup } from './typed-clause';

const MAX_NARROW_SLACK = 2;
const MANY_SESSIONS = 5;

/** Moves the steps of a job such as "commit and push" into it, in each prompt that asks for them all. */
function combineSteps(byJob: Map<string, TableClause[]>, id: string, steps: string[]): void {
  const turnsPerStep = steps.map((step) => new Set(byJob.get(step)?.map(({ turn }) => turn)));
  const hasAll = ({ turn }: TableClause) => turnsPerStep.every((turns) => turns.has(turn));
  for (const step of steps) {
    const parts = groupBy(byJob.get(step) ?? [], hasAll);
    byJob.set(id, [...(byJob.get(id) ?? []), ...(parts.get(true) ?? [])]);
    byJob.set(step, parts.get(false) ?? []);
  }
}

function takesDetails(job: string): boolean {
  const { slack, kind } = jobOf(job) ?? {};
  return kind !== undefined || slack === undefined || slack > MAX_NARROW_SLACK;
}

/** In the middle of a long prompt, a loose match is more often talk about the job than a request for it. */
export function asksForJob({ turn, clause }: TableClause, isStrict: boolean): boolean {
  if (!clause.job || clause.isClose) return clause.job !== '';
  return !isStrict && (turn.clauseCount <= SHORT_PROMPT || takesDetails(clause.job));
}

/** A few loose matches are more likely different requests that use the job's words. */
function isConvincing(job: string, members: TableClause[]): boolean {
  if (takesDetails(job)) return true;
  const sessions = sessionsIn(members);
  const close = sessionsIn(members.filter(({ clause }) => clause.isClose));
  if (close >= Math.min(2, sessions) || sessions >= MANY_SESSIONS) return true;
  // What they say besides is the same: "the worker logs", each time.
  const uses = groupBy(
    members.flatMap(({ clause }) => clause.terms),
    (term) => term,
  );
  return [...uses.values()].filter((same) => same.length * 3 >= members.length * 2).length > 1;
}

/** One group for each common job that was asked for, however it was put. */
export function groupByJob(clauses: readonly TableClause[]): TableGroup[] {
  const byJob = groupBy(clauses, ({ clause }) => clause.job);
  for (const { id, steps } of JOBS) if (steps) combineSteps(byJob, id, steps);
  return [...byJob]
    .filter(([job, members]) => members.length > 0 && isConvincing(job, members))
    .map(([job, members]) => ({ job, clauses: members, shared: [] }));
}
