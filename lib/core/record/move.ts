import fs from 'node:fs';
import path from 'node:path';
import { checksum } from '@/lib/base/files/names';
import { makeFolderFor } from '@/lib/base/files/private';
import { listFolder, readBytes, readText, statIfExists } from '@/lib/base/files/text';
import { isRecordFile } from './file-names';
import type { RecordFolders } from './record';

export interface RecordMove {
  from: string;
  to: string;
  /** `from` began as a copy of `to`, which it replaces. */
  isLater?: boolean;
}

const USUAL_FOLDERS = { signals: 'signals', plans: 'plans' };

/** Each of the record's own files in `from`, with its place in `to`. Other files in the same folders are not its own. */
export function planMove(from: RecordFolders, to: RecordFolders): RecordMove[] {
  const folders = [
    { usual: 'signals', source: from.signals, target: to.signals },
    { usual: 'plans', source: from.plans, target: to.plans },
    { usual: 'plans/proposed', source: path.join(from.plans, 'proposed'), target: path.join(to.plans, 'proposed') },
  ];
  return folders.flatMap(({ usual, source, target }) =>
    listFolder(source)
      .filter((name) => isRecordFile(`${usual}/${name}`, USUAL_FOLDERS))
      .map((name) => ({ from: path.join(source, name), to: path.join(target, name) }))
      .filter((move) => fs.lstatSync(move.from).isFile() && !isOneFile(move)),
  );
}

/** Through a linked folder both paths can name one file, which a move would delete. */
function isOneFile({ from, to }: RecordMove): boolean {
  return statIfExists(to) !== null && fs.realpathSync(from) === fs.realpathSync(to);
}

/** Appends the lines that `to` lacks, as they are: torn ones and those of a newer release too. */
export function uniteLines(to: string, lines: readonly string[]): void {
  const present = new Set(['', ...(readText(to) ?? '').split('\n')]);
  const missing = new Set(lines.filter((line) => !present.has(line)));
  if (missing.size === 0) return;
  const separator = readText(to)?.endsWith('\n') === false ? '\n' : '';
  fs.appendFileSync(to, `${separator}${[...missing].join('\n')}\n`, { flush: true, mode: makeFolderFor(to) });
}

/** Two plans cannot be joined, so one that differs from its namesake is kept beside it. */
function copyPlan({ to, isLater }: RecordMove, ours: string): string {
  const theirs = readText(to);
  if (theirs === ours) return to;
  // A proposal's copy gets a name that is no proposal's, or the inbox would show it twice.
  const separator = path.basename(path.dirname(to)) === 'proposed' ? '.' : '-';
  const isFree = theirs === null || isLater || ours.startsWith(theirs);
  const target = isFree ? to : to.replace(/\.md$/, `${separator}copy-${checksum(ours)}.md`);
  // In place, since a kill would leave a temporary file for git to find. The next run completes a copy that was cut short.
  fs.writeFileSync(target, ours, { flush: true, mode: makeFolderFor(target) });
  return target;
}

type Rewrite = (text: string) => string;

/** Copies one file, after `rewrite`, and says where it went. */
export function copyRecordFile(move: RecordMove, rewrite: Rewrite = (text) => text): RecordMove {
  const text = rewrite(readText(move.from) ?? '');
  if (move.from.endsWith('.md')) return { from: move.from, to: copyPlan(move, text) };
  uniteLines(move.to, text.split('\n'));
  return { from: move.from, to: move.to };
}

/** The source is removed only once all that it holds is on disk in the target. */
export function moveRecordFile(move: RecordMove, rewrite?: Rewrite): RecordMove {
  const content = fs.readFileSync(move.from);
  const moved = copyRecordFile(move, rewrite);
  // A session may have added to it meanwhile.
  if (!readBytes(move.from)?.equals(content)) return moveRecordFile(move, rewrite);
  fs.rmSync(move.from);
  return moved;
}
