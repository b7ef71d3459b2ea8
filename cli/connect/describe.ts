import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { diffOf } from '@/lib/base/files/edits';
import { isInside } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Change } from '@/lib/setup/connect/changes';
import { colouredDiff, styled } from '../output';
import { padderFor } from '../table';

export interface ShownChange {
  file: string;
  holds: string;
  diff: string;
}

export function shortPath({ userHome }: Pantry, project: string, file: string): string {
  if (isInside(project, file)) return path.relative(project, file);
  return isInside(userHome, file) ? path.join('~', path.relative(userHome, file)) : file;
}

export function showChanges(pantry: Pantry, project: string, changes: readonly Change[]): ShownChange[] {
  return changes.map((change) => ({
    file: change.file,
    holds: change.holds,
    diff: diffOf(change, shortPath(pantry, project, change.file)),
  }));
}

/** Every diff, and then the files as a list, which is what stays on the screen beside the question. */
export function describeChanges(pantry: Pantry, project: string, changes: readonly ShownChange[]): string[] {
  const names = changes.map(({ file }) => shortPath(pantry, project, file));
  const pad = padderFor(names);
  return [
    ...changes.map(({ diff }) => colouredDiff(diff)),
    ...changes.map(({ holds }, index) => `  ${styled('bold', pad(names[index] ?? ''))}  ${holds}`),
  ];
}

export function notConfirmed(): PantryError {
  return new PantryError('refused', 'Nothing was changed. To make these changes without being asked, add --yes.');
}
