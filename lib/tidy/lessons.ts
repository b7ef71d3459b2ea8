import path from 'node:path';
import { messageOf } from '../errors/errors';
import { planCleanup } from '../lessons/cleanup';
import { refreshIndexes } from '../lessons/generate';
import type { Fix } from './history';
import type { Site } from './site';

/** Regenerates the lessons' index and trigger file, where the product generated them. */
export function refreshLessons({ project }: Site): Fix[] {
  const fix = (file: string, outcome: Fix['outcome'], detail: string) => ({
    name: path.relative(project, file),
    outcome,
    detail,
  });
  try {
    const { written, problems } = refreshIndexes(project);
    return [
      ...written.map((file) => fix(file, 'done', 'Brought up to date.')),
      ...problems.map((problem) => fix(problem.path, 'skipped', problem.reason)),
    ];
  } catch (error) {
    return [{ name: "The lessons' index", outcome: 'failed', detail: messageOf(error) }];
  }
}

/** What `lessons cleanup` would propose, a line each. `tidy` lists them and leaves the asking to that command. */
export function lessonsToClean({ pantry, project }: Site): string[] {
  try {
    const { items, problems } = planCleanup(pantry, project);
    return [
      ...items.map(({ reason, action }) => (action ? `${reason} Proposed: ${action}.` : reason)),
      ...problems.map((problem) => `Could not read ${problem.path}: ${problem.reason}`),
    ];
  } catch (error) {
    return [`Could not tell: ${messageOf(error)}`];
  }
}
