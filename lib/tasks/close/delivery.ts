// Compares what a session delivered with its `done:`. It runs nothing, and the agent's own words play no part.
import { parseShell } from '@/lib/base/shell/parse';
import { type Delivery, factsOf } from '../contract/facts';
import type { Task } from '../state/load';
import { progressOf } from '../state/progress';
import { checkKey, hasPassed } from '../state/receipt';

/** The ledger's words for these never vary, so that their signals group. */
export const MISSED_PATTERN = 'Missed the definition of done';
export const OUTSIDE_SCOPE_PATTERN = 'Edited files outside the agreed scope';

export interface Work {
  /** From the transcripts. `failed` is `null` where they do not say. */
  commands: { at: number; line: string; failed: boolean | null }[];
  /** When a file of the project was last edited. */
  lastEditAt: number;
  /** The fingerprint of the working tree, if that still says what the session left behind. */
  tree: string | null;
  /** A check as a transcript would show it, which is redacted. */
  asIndexed(check: string): string;
}

export interface Judgement {
  delivery: Delivery;
  reason: string;
}

interface Run {
  at: number;
  passed: boolean;
  isCurrent: boolean;
}

function plain(line: string): string {
  return line
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^cd ["']?([/~]\S*|\.["']?) && /, '')
    .replace(/ 2>&1\b/g, '')
    .replace(/\b(npm|pnpm|yarn|bun) run /g, '$1 ');
}

/** What a command line's exit code says about a check. A pipe, `;` or `||` hides the check's own, so it says nothing. */
function resultIn(line: string, failed: boolean, check: string, checks: string[]): boolean | null {
  if (line === check) return !failed;
  const script = parseShell(line);
  const commands = script.flatMap((statement) => statement.commands);
  const steps = script.map(({ text }) => text);
  if (commands.some(({ operator }) => operator !== '&&' && operator !== '')) return null;
  if (!` && ${steps.join(' && ')} && `.includes(` && ${check} && `)) return null;
  if (!failed) return commands.some(({ words }) => words[0] === 'cd') ? null : true;
  return steps.every((step) => checks.includes(step)) ? false : null;
}

function lastRunOf(check: string, task: Task, work: Work): Run | undefined {
  const shown = (command: string) => plain(work.asIndexed(command));
  const [wanted, checks] = [shown(check), task.contract.checks.map(shown)];
  const inTranscript = work.commands.flatMap(({ at, line, failed }) => {
    const passed = failed === null ? null : resultIn(plain(line), failed, wanted, checks);
    return passed === null ? [] : [{ at, passed, isCurrent: at >= work.lastEditAt }];
  });
  const inReceipts = factsOf(task.facts, 'receipt').flatMap((receipt) => {
    const at = Date.parse(receipt.at);
    const result = receipt.results.find(({ key }) => key === checkKey(check));
    const isCurrent = work.tree === null ? at >= work.lastEditAt : receipt.tree === work.tree;
    return result ? [{ at, passed: hasPassed(result), isCurrent }] : [];
  });
  return [...inTranscript, ...inReceipts].sort((a, b) => a.at - b.at).at(-1);
}

export function judgeDelivery(task: Task, work: Work): Judgement {
  const unverified = (reason: string): Judgement => ({ delivery: 'not verified', reason });
  if (task.contract.checks.length === 0) return unverified('The contract has no checks.');

  const runs = task.contract.checks.map((check) => lastRunOf(check, task, work));
  const failing = task.contract.checks.find((_, at) => runs[at]?.passed === false);
  if (failing !== undefined)
    return { delivery: 'missed', reason: `The last run of ${work.asIndexed(failing)} failed.` };

  const { block, dropped } = progressOf(task);
  if (block) return unverified(`It was left blocked (${block.class}).`);
  if (dropped.length > 0) return unverified('A check was changed or removed after it failed.');
  if (runs.includes(undefined)) return unverified('A check was never run.');
  if (!runs.every((run) => run?.isCurrent)) return unverified('Files changed after the checks last passed.');
  return { delivery: 'met', reason: 'Every check passed after the last edit.' };
}
