import { messageOf } from '@/lib/base/errors';
import { withLock } from '@/lib/core/pantry/locks';
import { addNotice } from '@/lib/core/pantry/notices';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { appendOutcomes } from '../outcomes/log';
import { type Outcome, timeOf } from '../outcomes/outcome';
import { loadBoard, type ProposalBoard } from './board';
import { logDueOutcomes, updatePlanStatuses } from './log-due';

/** A line dated before its proposal's last one would lose to it, as happens when a clock is set back. */
function notBeforeLast(line: Outcome, { outcomes }: ProposalBoard): Outcome {
  const last = outcomes.findLast(({ proposal, kind }) => proposal === line.proposal && kind === line.kind);
  return last && timeOf(last) > timeOf(line) ? { ...line, at: last.at } : line;
}

/** Brings up to date what follows from the lines. They are logged by now, so a failure here is not the action's. */
function followUp(pantry: Pantry, lines: readonly Outcome[]): ProposalBoard {
  let board: ProposalBoard | undefined;
  try {
    board = logDueOutcomes(pantry);
    updatePlanStatuses(pantry, board, lines);
    pantry.afterCommit?.(pantry);
  } catch (error) {
    addNotice(pantry, `The outcome is logged, but the counts may be out of date: ${messageOf(error)}`);
  }
  return board ?? loadBoard(pantry);
}

/**
 * The one way to add to the outcome log: `decide` sees the record while nobody else can write to it, and returns
 * the lines to add. All of them are logged or none. Returns the board as it then stands.
 */
export function commitOutcomes(
  pantry: Pantry,
  decide: (board: ProposalBoard) => Outcome[],
  onLogged: () => void = () => {},
): ProposalBoard {
  return withLock(pantry, 'record', () => {
    const before = logDueOutcomes(pantry);
    const lines = decide(before).map((line) => notBeforeLast(line, before));
    appendOutcomes(pantry, lines);
    onLogged();
    return lines.length === 0 ? before : followUp(pantry, lines);
  });
}
