import { messageOf } from '@/lib/base/errors';
import { withLock } from '@/lib/core/pantry/locks';
import { addNotice } from '@/lib/core/pantry/notices';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { appendOutcomes, appendToWholeLog } from '../outcomes/log';
import type { Outcome } from '../outcomes/outcome';
import { loadBoard, type ProposalBoard } from './board';
import type { PlanStatus } from './plan-format';
import { savePlan } from './plan-store';
import { isAccepted, isUndecided } from './proposal';

export function planStatusOf({ proposals, setAside, lives }: ProposalBoard, id: string): PlanStatus {
  const proposal = proposals.find((candidate) => candidate.id === id);
  // Else it was merged into another.
  if (!proposal) return setAside.some((one) => one.id === id) ? 'todo' : 'done';
  if (isUndecided(proposal)) return 'todo';
  const { applied, link } = lives.get(id) ?? {};
  return isAccepted(proposal) && !applied && !link ? 'doing' : 'done';
}

/** Makes the plans that `lines` are about say what the log says. The log is the truth, so a failure is only noted. */
export function updatePlanStatuses(pantry: Pantry, board: ProposalBoard, lines: readonly Outcome[]): void {
  for (const plan of board.stored.filter(({ id }) => lines.some(({ proposal }) => proposal === id))) {
    const planStatus = planStatusOf(board, plan.id);
    try {
      if (planStatus !== plan.planStatus) savePlan(pantry, { ...plan, planStatus });
    } catch (error) {
      addNotice(pantry, `The outcome is logged, but its plan file is out of date: ${messageOf(error)}`);
    }
  }
}

/** The board, after logging whatever has fallen due. Any process may call it at any time. */
export function logDueOutcomes(pantry: Pantry): ProposalBoard {
  const unlocked = loadBoard(pantry);
  if (unlocked.due.length + unlocked.arrived.length === 0) return unlocked;
  return withLock(pantry, 'record', () => {
    const board = loadBoard(pantry);
    appendToWholeLog(pantry, board.arrived);
    appendOutcomes(pantry, board.due);
    updatePlanStatuses(pantry, board, board.due);
    return { ...board, due: [], arrived: [] };
  });
}
