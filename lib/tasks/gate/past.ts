// Finds writes that the gate did not stop: through a program that it cannot see into, or while its hooks were not running.
import fs from 'node:fs';
import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';
import { readStatus } from '@/lib/base/git/status';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { isRecordFile } from '@/lib/core/record/file-names';
import { sessionInName } from '../contract/plan-file';
import type { SessionState } from './state';
import { checkoutOf, effectsOf } from './targets';

/** An edit or a command from a transcript. */
export interface AgentAction {
  at: number;
  type: string;
  subject: string;
  failed: boolean | null;
  cwd: string;
}

const INLINE_WRITE =
  /\bopen\(\s*\\?["']([^"'\\]+)\\?["']\s*,\s*\\?["'][wax]|\b(?:write|append)File(?:Sync)?\(\s*\\?["']([^"'\\]+)|\bPath\(\s*\\?["']([^"'\\]+)\\?["']\s*\)\.write_/g;
const SETS_DONE = /\btask\s+(start|resume)\b/;

function filesWritten(pantry: Pantry, { project }: Location, { type, subject, failed, cwd }: AgentAction): string[] {
  const folder = expandHome(cwd, pantry.userHome);
  // The index has an edit's path relative to its checkout.
  if (type === 'edit') return effectsOf({ type: 'edit', paths: [subject] }, project, pantry).writes;
  // A refused command is a failed one, or one with no result.
  if (failed !== false) return [];
  const inline = /^\s*(cd .*&&\s*)?(python|node|deno|bun|ruby)/.test(subject)
    ? [...subject.matchAll(INLINE_WRITE)]
    : [];
  const paths = inline.map(([, opened, written, named]) => opened ?? written ?? named ?? '');
  return [
    ...effectsOf({ type: 'shell', command: subject }, folder, pantry).writes,
    ...effectsOf({ type: 'edit', paths }, folder, pantry).writes,
  ];
}

function isWork(pantry: Pantry, location: Location, file: string): boolean {
  const checkout = checkoutOf(location, file);
  if (checkout === undefined) return false;
  const relative = path.relative(checkout, file).split(path.sep).join('/');
  return !isRecordFile(relative, loadProjectSettings(pantry.config, checkout).record);
}

/** When the transcript shows the definition of done being written. */
export function doneSetAt(actions: readonly AgentAction[]): number | undefined {
  return actions.find(({ type, subject, failed }) =>
    type === 'edit' ? sessionInName(path.basename(subject)) !== undefined : failed !== true && SETS_DONE.test(subject),
  )?.at;
}

/** When the first of these actions wrote to the project. */
export function firstWriteAt(pantry: Pantry, location: Location, actions: readonly AgentAction[]): number | undefined {
  return actions.find((action) => filesWritten(pantry, location, action).some((file) => isWork(pantry, location, file)))
    ?.at;
}

/** When an uncommitted file was changed, if that was while one of the session's commands ran behind a shut gate. */
export async function changedDuringShell(
  pantry: Pantry,
  location: Location,
  state: SessionState,
): Promise<number | undefined> {
  const { shellRuns, checkout } = state;
  const runs = shellRuns.flatMap(({ at, edge }, index) => {
    const next = shellRuns[index + 1];
    return edge === 'began' && next?.edge === 'ended' ? [{ from: at, to: next.at }] : [];
  });
  if (runs.length === 0 || location.gitDir === null || !fs.existsSync(checkout)) return undefined;
  for (const entry of await readStatus({ cwd: checkout, env: pantry.env })) {
    const file = path.join(checkout, entry.path);
    const changedAt = fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs;
    const isInRun = changedAt !== undefined && runs.some(({ from, to }) => from <= changedAt && changedAt <= to);
    if (isInRun && isWork(pantry, location, file)) return Math.round(changedAt);
  }
  return undefined;
}
