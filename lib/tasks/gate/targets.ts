import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import { type Location, realTarget, worktreesOf } from '@/lib/core/projects/locate';
import type { Machine } from '@/lib/harness/harness';
import type { Action } from '@/lib/harness/wire';
import { type ShellEffects, shellEffects } from './shell/effects';

export const NO_EFFECTS: ShellEffects = { writes: [], reads: [], onlyReads: false };

/** The files that a tool call writes and reads, as absolute paths with their links resolved. */
export function effectsOf(action: Action, cwd: string, machine: Machine): ShellEffects {
  const absolute = (files: string[]) =>
    files.map((file) =>
      realTarget(
        path.resolve(
          cwd,
          file.replace(/^~(?=$|[\\/])/, () => machine.userHome),
        ),
      ),
    );
  if (action.type === 'edit') return { writes: absolute(action.paths), reads: [], onlyReads: false };
  if (action.type === 'read') return { writes: [], reads: absolute(action.paths), onlyReads: true };
  if (action.type !== 'shell') return NO_EFFECTS;
  const { writes, reads, ...rest } = shellEffects(action.command, path.resolve(cwd, action.cwd ?? '.'), machine);
  return { writes: absolute(writes), reads: absolute(reads), ...rest };
}

/** The checkout of this project that holds the file, or `undefined` for a file outside the project. */
export function checkoutOf(location: Location, file: string): string | undefined {
  return [location.checkout, location.project, ...worktreesOf(location)]
    .filter((checkout) => isInside(checkout, file))
    .sort((a, b) => b.length - a.length)[0];
}
