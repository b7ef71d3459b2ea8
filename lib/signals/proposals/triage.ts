// What the owner can do with a proposal short of deciding it.
import { PantryError } from '@/lib/base/errors';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isPartlyRead } from '@/lib/history/last-harvest';
import type { Outcome } from '../outcomes/outcome';
import type { ProposalBoard } from './board';
import { commitOutcomes } from './commit';
import { requireProposal } from './list';
import { proposalLine } from './outcome-line';
import { isUndecided, type Proposal } from './proposal';
import { requireUnchanged, type Seen } from './verdict';

const MAX_SNOOZE_DAYS = 365;

function act(pantry: Pantry, seen: Seen, linesFor: (proposal: Proposal, board: ProposalBoard) => Outcome[]): Proposal {
  const board = commitOutcomes(pantry, (before) => {
    const proposal = requireProposal(before, seen.id);
    const lines = linesFor(proposal, before);
    if (lines.length > 0) requireUnchanged(proposal, seen);
    return lines;
  });
  return requireProposal(board, seen.id);
}

function requireUndecided(proposal: Proposal, action: string): void {
  if (!isUndecided(proposal))
    throw new PantryError(
      'refused',
      `${proposal.id} is already ${proposal.status}. Undo that before you ${action} it.`,
    );
}

/** Starts the 14 days of those that are open and new to the owner. Call it only when a person is looking. */
export function markShown(pantry: Pantry, shown: readonly Pick<Proposal, 'id' | 'status' | 'shownAt'>[]): void {
  const isNew = ({ status, shownAt }: (typeof shown)[number]) => status === 'open' && shownAt === null;
  const ids = new Set(shown.filter(isNew).map(({ id }) => id));
  // One that is shown keeps its place, which the whole history may give to a better one.
  if (ids.size === 0 || isPartlyRead(pantry)) return;
  commitOutcomes(pantry, ({ proposals }) =>
    proposals
      .filter((proposal) => ids.has(proposal.id) && isNew(proposal))
      .map((proposal) => proposalLine(pantry, proposal, 'shown')),
  );
}

export function snooze(pantry: Pantry, seen: Seen, days = 7): Proposal {
  if (!Number.isInteger(days) || days < 1 || days > MAX_SNOOZE_DAYS)
    throw new PantryError('usage', `A snooze lasts from 1 to ${MAX_SNOOZE_DAYS} whole days.`);
  return act(pantry, seen, (proposal) => {
    requireUndecided(proposal, 'snooze');
    return proposal.snoozedUntil
      ? []
      : [proposalLine(pantry, proposal, 'snoozed', { until: iso(pantry.now() + days * DAY) })];
  });
}

/** Moves a proposal's evidence to another, and returns that one. `undo` with the first one's id parts them again. */
export function merge(pantry: Pantry, seen: Seen, into: string): Proposal {
  return act(pantry, seen, (proposal, board) => {
    const survivor = requireProposal(board, into);
    if (board.mergedInto.get(seen.id) === survivor.id) return [];
    if (survivor.id === proposal.id) throw new PantryError('usage', 'A proposal cannot be merged into itself.');
    requireUndecided(proposal, 'merge');
    return [proposalLine(pantry, proposal, 'merged', { into: survivor.id })];
  });
}

export function dropQuote(pantry: Pantry, seen: Seen, signal: string): Proposal {
  return act(pantry, seen, (proposal) => {
    if (!proposal.evidence.some((sighting) => sighting.signal === signal)) return [];
    if (proposal.evidence.length === 1)
      throw new PantryError('refused', 'That is the last quote. Reject the proposal instead.');
    return [proposalLine(pantry, proposal, 'dropped', { signal })];
  });
}
