import { conceptsOfJob, jobOf } from '@/harvest/text/match-job';
import { type CommonRequest, JOBS } from '@/harvest/text/vocabulary/jobs';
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

/** Whoever deploys only to production means that by "deploy". */
function joinOnlyVariant(byJob: Map<string, TableClause[]>, id: string, variants: string[]): void {
  const [only, ...others] = variants.filter((variant) => byJob.has(variant));
  if (!only || others.length > 0) return;
  byJob.set(only, [...(byJob.get(only) ?? []), ...(byJob.get(id) ?? [])]);
  byJob.delete(id);
}

function takesDetails(job: string): boolean {
  const { slack, kind } = jobOf(job) ?? {};
  return kind !== undefined || slack === undefined || slack > MAX_NARROW_SLACK;
}

/** In a remark, or in the middle of a long prompt, a loose match is more often talk about the job than a request for it. */
export function asksForJob({ turn, clause }: TableClause, isStrict: boolean): boolean {
  if (!clause.job || clause.isClose) return clause.job !== '';
  const isRemark = (clause.mood === 'question' || clause.mood === 'statement') && !jobOf(clause.job)?.kind;
  if (isStrict || isRemark) return false;
  return turn.clauseCount <= SHORT_PROMPT || takesDetails(clause.job);
}

/** A few loose matches are more likely different requests that use the job's words. */
function isConvincing(job: CommonRequest, members: TableClause[]): boolean {
  if (takesDetails(job.id)) return true;
  const sessions = sessionsIn(members);
  const close = sessionsIn(members.filter(({ clause }) => clause.isClose));
  if (close >= Math.min(2, sessions) || sessions >= MANY_SESSIONS) return true;
  // What they say besides is the same: "the worker logs", each time.
  const own = conceptsOfJob(job);
  const uses = groupBy(
    members.flatMap(({ clause }) => clause.terms.filter((term) => !own.has(term))),
    (term) => term,
  );
  return [...uses.values()].some((same) => same.length * 3 >= members.length * 2);
}

/** One group for each common job that was asked for, however it was put. */
export function groupByJob(clauses: readonly TableClause[]): TableGroup[] {
  const byJob = groupBy(clauses, ({ clause }) => clause.job);
  for (const { id, steps } of JOBS) if (steps) combineSteps(byJob, id, steps);
  for (const { id, variants } of JOBS) if (variants) joinOnlyVariant(byJob, id, variants);
  return [...byJob].flatMap(([id, members]) => {
    const job = jobOf(id);
    return job && members.length > 0 && isConvincing(job, members) ? { job: id, clauses: members, shared: [] } : [];
  });
}
