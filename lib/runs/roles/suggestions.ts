import { PantryError } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { contractId } from '@/lib/tasks/state/receipt';
import { addItem, statusOf } from '../backlog/backlog';
import { approvalOf, approve } from '../state/approvals';
import { type Item, type ItemStatus, readItems, writeItem } from '../state/backlog-file';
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

const adds = ({ move }: Move) => move === 'add' || move === 'broken';
const letsRun = (move: Move) => adds(move) || move.move === 'retry';
const isGone = (item: Item | undefined) => !item || item.status === 'dropped';

/** A role's moves, newest first. What the owner did with an item in the backlog is a verdict too. */
export function readMoves(pantry: Pantry, project: string, role: string): ListedMove[] {
  const { turns, verdicts } = readRoleLog(pantry, project, role);
  if (turns.length === 0) return [];
  const [items, runs] = [readItems(pantry, project), loadRuns(pantry, project, [])];
  const attemptsOf = ({ id }: Item) => runs.flatMap((run) => (run.item === id ? run.attempts : [])).length;
  const shown = (move: Move, item: Item | undefined): Verdict | null => {
    if (move.move === 'drop') return isGone(item) ? 'accepted' : null;
    if (!letsRun(move)) return null;
    if (item && attemptsOf(item) > (move.item?.attempts ?? 0)) return 'accepted';
    if (item && (adds(move) ? approvalOf(pantry, item) : item.status === 'ready')) return 'accepted';
    return isGone(item) ? 'rejected' : null;
  };
  return turns.flatMap(({ at, independent, moves }) =>
    moves.map((move) => {
      const item = items.find(({ id }) => id === move.item?.id);
      const verdict = move.suggests ? (verdicts.get(move.id) ?? shown(move, item)) : null;
      const isMoot = move.item !== undefined && (isGone(item) || item?.status === 'landed');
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

function accept(pantry: Pantry, move: Move, item: Item, status: ItemStatus): void {
  if (move.move === 'escalate') return;
  if (status !== 'ready' && status !== 'blocked') throw new PantryError('conflict', `${item.id} is ${status} by now.`);
  if (contractId(item.contract) !== move.item?.contractId)
    throw new PantryError('conflict', `${item.id} has changed since. Decide on it with "pantry-signals backlog".`);
  writeItem(pantry, item, { status: letsRun(move) ? 'ready' : 'dropped' });
  // It keeps the harness and model that the owner chose for it.
  if (letsRun(move)) approve(pantry, item, approvalOf(pantry, item) ?? {});
}

/** A yes carries the move out, or adds an item for a finding or idea. A no drops the item that it added. */
export async function judgeSuggestion(pantry: Pantry, move: ListedMove, verdict: Verdict): Promise<void> {
  const { project, role, goal } = move;
  if (goal && verdict === 'accepted') await addItem(pantry, project, { goal });
  withLock(pantry, 'runs', () => {
    const item = readItems(pantry, project).find(({ id }) => id === move.item?.id);
    if (item) {
      const status = statusOf(item, loadRuns(pantry, project));
      if (verdict === 'accepted') accept(pantry, move, item, status);
      else if (adds(move) && status === 'ready') writeItem(pantry, item, { status: 'dropped' });
    }
    logRole(pantry, project, { type: 'verdict', at: iso(pantry.now()), role, move: move.id, verdict });
  });
  pantry.afterCommit?.(pantry);
}
