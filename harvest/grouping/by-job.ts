import { JOBS } from '../language/vocabulary/jobs';
import { countSessions, type Group, groupBy, type Sighting } from './sighting';

/** Moves the steps of a job such as "commit and push" into it, in each prompt that asks for them all. */
function combineSteps(byJob: Map<string, Sighting[]>, id: string, steps: string[]): void {
  const turnsPerStep = steps.map((step) => new Set(byJob.get(step)?.map(({ turn }) => turn)));
  const hasAll = ({ turn }: Sighting) => turnsPerStep.every((turns) => turns.has(turn));
  for (const step of steps) {
    const parts = groupBy(byJob.get(step) ?? [], hasAll);
    byJob.set(id, [...(byJob.get(id) ?? []), ...(parts.get(true) ?? [])]);
    byJob.set(step, parts.get(false) ?? []);
  }
}

/** One group for each common job that was asked for, however it was put. */
export function groupByJob(sightings: readonly Sighting[]): Group[] {
  const byJob = groupBy(sightings, ({ clause }) => clause.job);
  for (const { id, steps } of JOBS) if (steps) combineSteps(byJob, id, steps);
  return [...byJob]
    .filter(([, members]) => countSessions(members) > 0)
    .map(([job, members]) => ({ job, sightings: members, shared: [] }));
}
