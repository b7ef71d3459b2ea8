// How far a session's definition of done has got, read as cheaply as a hook needs: no schema, and no git.
import { checksum } from '@/lib/base/files/names';
import { parseRecord } from '@/lib/base/files/schema';
import { readText } from '@/lib/base/files/text';
import type { Fact } from '../contract/facts';

type Line = Partial<Fact>;

/** A damaged line is left out here. The `task` commands report it. */
const parsed = (line: string): Line | [] => parseRecord(line) ?? [];

export interface GoalStatus {
  /** How often a task was begun or taken up in this plan. */
  starts: number;
  /** The latest goal on record, and when it was set. */
  goal: string;
  setAt: number;
  hasChecks: boolean;
  /** Whether `task verify` has run since, and no check failed. */
  isVerified: boolean;
}

/** `null` for a plan that no command has touched. */
export function goalStatusOf(plan: string): GoalStatus | null {
  const facts = (readText(plan.replace(/\.md$/, '.jsonl')) ?? '').split('\n').filter(Boolean).flatMap(parsed);
  const last = facts.findLast(({ event }) => event === 'start' || event === 'receipt');
  if (!last || !('contract' in last) || !last.contract) return null;
  const latest = facts.findLast(({ event }) =>
    ['start', 'resume', 'receipt', 'block', 'handoff'].includes(event ?? ''),
  );
  return {
    starts: facts.filter(({ event }) => event === 'start' || event === 'resume').length,
    goal: last.contract.goal,
    setAt: Date.parse(last.at ?? ''),
    hasChecks: last.contract.checks.length > 0,
    isVerified: latest?.event === 'receipt' && (latest.results ?? []).every(({ exitCode }) => exitCode === 0),
  };
}

/** Changes when the definition is reworded, or set again in the same words. */
export function definitionId({ file, contract }: { file: string; contract: unknown }): string {
  return checksum(`${goalStatusOf(file)?.starts ?? 0} ${JSON.stringify(contract)}`);
}
