import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { assessMerge } from './merge/facts';
import type { Refusal } from './merge/policy';
import { changedFiles, patchOf, tipOf } from './merge/worktree';
import { type OutputLine, readOutput } from './state/output';
import { type Attempt, isOver, mapWords, type Run } from './state/run';

const MAX_FILE_DIFF = 100_000;
const MAX_FILES = 200;

export interface ListedRun extends Omit<Run, 'attempts' | 'seq' | 'contractId'> {
  goal: string;
  attempts: number;
  history: Attempt[];
}

/** All that the owner sees before landing a run. */
export interface RunReport extends ListedRun {
  files: { file: string; diff: string }[];
  refusals: Refusal[];
  output: OutputLine[];
}

export function listedRun(pantry: Pantry, stored: Run): ListedRun {
  // The owner may have denied a word since the last harvest.
  const { attempts, seq, contractId, ...run } = mapWords(stored, (text) => redactDenied(pantry, text));
  return { ...run, goal: run.contract.goal, attempts: attempts.length, history: attempts };
}

async function diffsOf(pantry: Pantry, run: Run, commit: string): Promise<RunReport['files']> {
  const [files, patch] = await Promise.all([changedFiles(pantry, run, commit), patchOf(pantry, run, commit)]);
  // A file that becomes a link has two patches under one heading.
  const patches = new Map<string, string>();
  for (const part of patch.split(/^(?=diff --git )/m)) {
    const heading = part.slice(0, part.indexOf('\n'));
    patches.set(heading, (patches.get(heading) ?? '') + part);
  }
  return [...patches.values()].slice(0, files.length).map((diff, place) => ({
    file: files[place]?.path ?? '',
    diff: diff.length > MAX_FILE_DIFF || place >= MAX_FILES ? `Too much to show. See: git show ${commit}\n` : diff,
  }));
}

export async function reportRun(pantry: Pantry, run: Run): Promise<RunReport> {
  const tip = await tipOf(pantry, run);
  const commit = tip ?? run.attempts.at(-1)?.commit;
  const canLand = tip !== null && !isOver(run) && run.status !== 'running';
  return {
    ...listedRun(pantry, run),
    files: commit ? await diffsOf(pantry, run, commit) : [],
    refusals: canLand ? (await assessMerge(pantry, run)).refusals : [],
    output: readOutput(pantry, run),
  };
}
