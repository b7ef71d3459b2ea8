import fs from 'node:fs';
import path from 'node:path';
import { checksum } from '@/lib/base/files/names';
import { listFolder, readBytes, readText, statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { isRecordFile, type RecordFolders } from './record';

export interface RecordMove {
  from: string;
  to: string;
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
function uniteLines({ from, to }: RecordMove): void {
  const present = new Set(['', ...(readText(to) ?? '').split('\n')]);
  const missing = new Set((readText(from) ?? '').split('\n').filter((line) => !present.has(line)));
  if (missing.size === 0) return;
  const separator = readText(to)?.endsWith('\n') === false ? '\n' : '';
  fs.mkdirSync(path.dirname(to), { recursive: true });
  fs.appendFileSync(to, `${separator}${[...missing].join('\n')}\n`, { flush: true });
}

/** Two plans cannot be joined, so one that differs from its namesake is kept beside it. */
function copyPlan({ from, to }: RecordMove, content: Buffer): string {
  const [ours, theirs] = [readText(from) ?? '', readText(to)];
  if (theirs === ours) return to;
  // A proposal's copy gets a name that is no proposal's, or the inbox would show it twice.
  const separator = path.basename(path.dirname(to)) === 'proposed' ? '.' : '-';
  const target = theirs === null ? to : to.replace(/\.md$/, `${separator}copy-${checksum(ours)}.md`);
  writeFile(target, content);
  return target;
}

/** Moves one file, and says where it went. The source is removed only once all that it holds is on disk in the target. */
export function moveRecordFile(move: RecordMove): RecordMove {
  const content = fs.readFileSync(move.from);
  const isPlan = move.from.endsWith('.md');
  const to = isPlan ? copyPlan(move, content) : move.to;
  if (!isPlan) uniteLines(move);
  // A session may have added to it meanwhile.
  if (!readBytes(move.from)?.equals(content)) return moveRecordFile(move);
  fs.rmSync(move.from);
  return { from: move.from, to };
}

/** Moves a whole record into another as a union, losing nothing. After a crash, running it again finishes the job. */
export function moveRecord(from: RecordFolders, to: RecordFolders): RecordMove[] {
  return planMove(from, to).map(moveRecordFile);
}
