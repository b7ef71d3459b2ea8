// Works out what adding or removing entries does to each file, and then does it, to all of the files or to none.
import fs from 'node:fs';
import type { FileEdit } from '@/lib/base/files/edits';
import { listFolder, readForEditing, statIfExists, unpackText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { realTarget } from '@/lib/core/projects/locate';
import { noteOwnEdits } from '@/lib/core/projects/own-edits';
import type { Registration } from '@/lib/harness/connector';
import { missingFolders, type Origin, originFrom, readOrigins, restored, saveOrigins } from './origins';

export interface Step extends Omit<Registration, 'userWide'> {
  direction: 'add' | 'remove';
  /** For a file that is created. */
  mode?: number;
}

export interface Change extends FileEdit {
  holds: string;
  mode?: number;
  /** To remember for the file; `null` to forget it. */
  origin?: Origin | null;
}

function take(step: Step, raw: string | null, known: Origin | undefined): Pick<Change, 'after' | 'origin'> {
  const { text, repack } = unpackText(raw);
  const result = step[step.direction](text);
  if (result === text) return { after: raw };
  if (step.direction === 'remove') {
    const original = restored(result, known);
    return { after: original === null ? null : repack(original), origin: null };
  }
  const isFirst = step.remove(text) === text;
  return {
    after: repack(result),
    origin: isFirst ? originFrom(raw === null ? null : text, step.remove(result)) : undefined,
  };
}

/** One change for each file that would differ. Throws, naming the place, if a file does not parse. */
export function planChanges(pantry: Pantry, steps: readonly Step[]): Change[] {
  const { files: origins } = readOrigins(pantry);
  // By real path, since AGENTS.md and CLAUDE.md are often one file.
  const changes = new Map<string, Change>();
  for (const step of steps) {
    const real = realTarget(step.file);
    const earlier = changes.get(real);
    const before = earlier ? earlier.after : readForEditing(step.file);
    const { after, origin } = take(step, before, origins[real]);
    if (after === before) continue;
    const { file, holds, mode } = step;
    changes.set(real, earlier ? { ...earlier, after } : { file, holds, mode, before, after, origin });
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}

function put(file: string, text: string | null, mode?: number): void {
  const stats = statIfExists(file);
  if (text === null) fs.rmSync(realTarget(file), { force: true });
  // A link to a file that is not there yet would be replaced, not followed.
  else if (!stats && fs.lstatSync(file, { throwIfNoEntry: false })) fs.writeFileSync(file, text, { mode });
  else writeFile(file, text, stats || mode === undefined ? {} : { mode });
}

/** Makes the changes in order. If one fails, those before it are taken back. */
export function applyChanges(pantry: Pantry, changes: readonly Change[]): void {
  const origins = readOrigins(pantry);
  const made: Change[] = [];
  try {
    for (const change of changes) {
      if (change.after !== null) origins.folders.push(...missingFolders(change.file));
      put(change.file, change.after, change.mode);
      made.unshift(change);
      if (change.origin) origins.files[realTarget(change.file)] = change.origin;
      else if (change.origin === null) delete origins.files[realTarget(change.file)];
    }
  } catch (error) {
    for (const { file, before } of made) put(file, before);
    throw error;
  }
  noteOwnEdits(pantry, changes);
  const deepestFirst = [...new Set(origins.folders)].sort((a, b) => b.length - a.length);
  const removed = changes.filter(({ after }) => after === null);
  for (const folder of deepestFirst) {
    const isEmptied = removed.some(({ file }) => file.startsWith(folder)) && listFolder(folder).length === 0;
    if (isEmptied && statIfExists(folder)) fs.rmdirSync(folder);
  }
  saveOrigins(pantry, { ...origins, folders: deepestFirst.filter((folder) => statIfExists(folder)) });
}
