import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { appendOutcomes } from '../outcomes/log';
import { type Outcome, timeOf } from '../outcomes/outcome';
import type { ProposalBoard } from './board';
import { logDueOutcomes, updatePlanStatuses } from './log-due';

/** A line dated before its proposal's last one would lose to it, as happens when a clock is set back. */
function notBeforeLast(line: Outcome, { outcomes }: ProposalBoard): Outcome {
  const last = outcomes.findLast(({ proposal, kind }) => proposal === line.proposal && kind === line.kind);
  return last && timeOf(last) > timeOf(line) ? { ...line, at: last.at } : line;
}

/**
 * The one way to add to the outcome log: `decide` sees the record while nobody else can write to it, and returns
 * the lines to add. Returns the board as it then stands.
 */
export function commitOutcomes(pantry: Pantry, decide: (board: ProposalBoard) => Outcome[]): ProposalBoard {
  return withLock(pantry, 'record', () => {
    const before = logDueOutcomes(pantry);
    const lines = decide(before).map((line) => notBeforeLast(line, before));
    if (lines.length === 0) return before;
    appendOutcomes(pantry, lines);
    const after = logDueOutcomes(pantry);
    updatePlanStatuses(pantry, after, lines);
    pantry.afterCommit?.(pantry);
    return after;
  });
}
