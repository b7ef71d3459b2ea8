import { PantryError } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { contractId } from '@/lib/tasks/state/receipt';
import { approvalOf, approve } from '../backlog/approvals';
import { addItem, statusOf } from '../backlog/backlog';
import { type Item, readItems, writeItem } from '../backlog/file';
import { loadRuns } from '../state/store';
import { logRole, type Move, readRoleLog } from './log';
import { loadRoles } from './role';

export type Verdict = 'accepted' | 'rejected';

export interface ListedMove extends Move {
  at: string;
  role: string;
  project: string;
  independent: boolean | null;
  /** `null` while a suggestion waits, and for any other move. */
  verdict: Verdict | null;
  /** Whether the owner still has to answer it. */
  waits: boolean;
  /** Its item as that now reads, with the checks that a yes would let run. */
  subject: { goal: string; checks: string[] } | null;
}

/** These leave an item ready but not approved. */
const letsRun = ({ move }: Move) => ['add', 'broken', 'retry'].includes(move);

/** A role's moves, newest first. What the owner did with an item in the backlog is a verdict too. */
export function readMoves(pantry: Pantry, project: string, role: string): ListedMove[] {
  const { turns, verdicts } = readRoleLog(pantry, project, role);
  if (turns.length === 0) return [];
  const [items, runs] = [readItems(pantry, project), loadRuns(pantry, project, [])];
  const attemptsOf = ({ id }: Item) => runs.flatMap((run) => (run.item === id ? run.attempts : [])).length;
  const shown = (move: Move, item: Item | undefined): Verdict | null => {
    if (move.move === 'drop') return item && item.status !== 'dropped' ? 'rejected' : null;
    if (!letsRun(move)) return null;
    if (item && (approvalOf(pantry, item) || attemptsOf(item) > (move.item?.attempts ?? 0))) return 'accepted';
    return !item || item.status === 'dropped' ? 'rejected' : null;
  };
  return turns.flatMap(({ at, independent, moves }) =>
    moves.map((move) => {
      const item = items.find(({ id }) => id === move.item?.id);
      const verdict = move.suggests ? (verdicts.get(move.id) ?? shown(move, item)) : null;
      const isMoot = move.move === 'escalate' && (!item || ['landed', 'dropped'].includes(item.status));
      const subject = item ? { goal: item.contract.goal, checks: letsRun(move) ? item.contract.checks : [] } : null;
      const waits = move.suggests === true && verdict === null && !isMoot;
      return { ...move, at, role, project, independent, verdict, waits, subject };
    }),
  );
}

export function requireSuggestion(pantry: Pantry, projects: readonly string[], id: string): ListedMove {
  for (const project of projects) {
    for (const { name } of loadRoles(pantry, [])) {
      const { turns } = readRoleLog(pantry, project, name);
      const isHere = turns.some(({ moves }) => moves.some((move) => move.id === id && move.suggests));
      const move = isHere ? readMoves(pantry, project, name).find((one) => one.id === id) : undefined;
      if (move?.verdict) throw new PantryError('refused', `${id} is already ${move.verdict}.`);
      if (move) return move;
    }
  }
  throw new PantryError('not-found', `There is no suggestion "${id}". "pantry-signals role" lists them.`);
}

/** A yes lets its item run, or adds one for a finding or idea. A no takes back what the move did. */
export async function judgeSuggestion(pantry: Pantry, move: ListedMove, verdict: Verdict): Promise<void> {
  const { project, role, goal, item: was } = move;
  if (goal && verdict === 'accepted') await addItem(pantry, project, { goal });
  withLock(pantry, 'runs', () => {
    const item = readItems(pantry, project).find(({ id }) => id === was?.id);
    if (item && was && verdict === 'accepted' && letsRun(move)) {
      if (contractId(item.contract) !== was.contractId)
        throw new PantryError('conflict', `The item has changed since. Run: pantry-signals backlog approve ${item.id}`);
      approve(pantry, item);
    }
    if (item && was && verdict === 'rejected') {
      if (move.move === 'drop') writeItem(pantry, item, { status: was.status });
      else if (letsRun(move) && statusOf(item, loadRuns(pantry, project)) === 'ready')
        writeItem(pantry, item, { status: move.move === 'retry' ? 'blocked' : 'dropped' });
    }
    logRole(pantry, project, { type: 'verdict', at: iso(pantry.now()), role, move: move.id, verdict });
  });
}
