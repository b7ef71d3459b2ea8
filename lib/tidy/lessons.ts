import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { checksum } from '@/lib/base/files/names';
import { readText } from '@/lib/base/files/text';
import { planCleanup } from '@/lib/lessons/cleanup/cleanup';
import { refreshIndexes } from '@/lib/lessons/files/generate';
import { type Fix, readHistory } from './history';
import type { Site } from './site';

const checksumOf = (file: string) => checksum(readText(file) ?? '');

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
      ...written.map((file) => ({ ...fix(file, 'done', 'Brought up to date.'), checksum: checksumOf(file) })),
      ...problems.map((problem) => fix(problem.path, 'skipped', problem.reason)),
    ];
  } catch (error) {
    return [{ name: "The lessons' index", outcome: 'failed', detail: messageOf(error) }];
  }
}

/** The lessons' files that are still exactly as a run regenerated them. */
export function refreshedFiles({ pantry, project }: Site): string[] {
  return readHistory(pantry)
    .runs.flatMap((run) => (run.project === project ? run.fixes : []))
    .filter((fix) => fix.checksum !== undefined && fix.checksum === checksumOf(path.join(project, fix.name)))
    .map(({ name }) => path.join(project, name));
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
