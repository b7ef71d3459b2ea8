import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { messageOf, PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Outcome } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { writeTarget } from './guard';

interface Files {
  /** `null` removes the file. */
  setContent(file: string, content: string | null): void;
  /** One more step of taking it all back. It must need no room on the disk. */
  onFailure(step: () => void): void;
}

const spareOf = (file: string) => path.join(path.dirname(file), `.${path.basename(file)}.pantry-signals-spare`);

/** It stops at a step that fails, which leaves the journal for the next run. */
function takeBack(steps: readonly (() => void)[]): void {
  try {
    for (const step of steps.toReversed()) step();
  } catch (error) {
    throw new PantryError(
      'conflict',
      `The change is half made and could not be taken back: ${messageOf(error)} The same command will finish it.`,
    );
  }
}

/**
 * Like `commitOutcomes`, for lines that say what happened to files: the files change and the lines are logged, or
 * neither. Each file is first copied beside itself, since only a rename can put it back once the disk is full.
 */
export function commitWithFiles(
  pantry: Pantry,
  decide: (board: ProposalBoard, files: Files) => Outcome[],
): ProposalBoard {
  const spares = new Set<string>();
  const wayBack: (() => void)[] = [];
  const removeSpares = () => {
    for (const spare of spares) fs.rmSync(spare, { force: true });
  };

  const setContent: Files['setContent'] = (given, content) => {
    const file = content === null ? given : writeTarget(given);
    const spare = spareOf(file);
    const change = () => (content === null ? fs.rmSync(file, { force: true }) : writeFile(file, content));
    if (spares.has(spare)) return void change();
    spares.add(spare);
    // One that a killed run left, or a link under its name, is not written through.
    fs.rmSync(spare, { force: true });
    if (statIfExists(file)) {
      fs.copyFileSync(file, spare);
      change();
      wayBack.push(() => fs.renameSync(spare, file));
    } else {
      const folders = missingFolders([{ file }]);
      wayBack.push(() => removeIfEmpty(folders));
      change();
      wayBack.push(() => fs.rmSync(file, { force: true }));
    }
  };

  const onLogged = () => {
    wayBack.length = 0;
    removeSpares();
  };
  const files: Files = { setContent, onFailure: (step) => wayBack.push(step) };
  return withLock(pantry, 'record', () => {
    try {
      return commitOutcomes(pantry, (board) => decide(board, files), onLogged);
    } catch (error) {
      takeBack(wayBack);
      throw error;
    } finally {
      removeSpares();
    }
  });
}

/** The folders that these edits would have to make. */
export function missingFolders(edits: readonly Pick<FileEdit, 'file'>[]): string[] {
  const missingAbove = (file: string): string[] => {
    const folder = path.dirname(file);
    return statIfExists(folder) ? [] : [folder, ...missingAbove(folder)];
  };
  return unique(edits.flatMap(({ file }) => missingAbove(file)));
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (statIfExists(folder)?.isDirectory() && listFolder(folder).length === 0) fs.rmdirSync(folder);
  }
}
