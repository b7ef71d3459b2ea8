import { PantryError } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactText } from '@/lib/core/privacy/redact';
import { isVerdict, type Outcome } from '../outcomes/outcome';
import { commitOutcomes } from './commit';
import { draftOf } from './draft';
import { requireProposal } from './list';
import { proposalLine } from './outcome-line';
import { isAccepted, type Proposal } from './proposal';

const LIMITS = { title: 200, reason: 500, draft: 20_000 };

/** Names a proposal, and optionally the revision of it that the owner was looking at. */
export interface Seen {
  id: string;
  revision?: string;
}

export interface Decision extends Seen {
  verdict: 'accept' | 'reject';
  reason?: string;
  title?: string;
  draft?: string;
}

export function requireUnchanged(proposal: Pick<Proposal, 'revision' | 'status'>, { revision }: Seen): void {
  if (revision === undefined || revision === proposal.revision) return;
  throw new PantryError(
    'conflict',
    `This proposal changed since it was shown, and is now ${proposal.status}. Look at it again.`,
  );
}

function ownText(pantry: Pantry, field: keyof typeof LIMITS, text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (text.length > LIMITS[field])
    throw new PantryError('usage', `The ${field} is over the limit of ${LIMITS[field]} characters.`);
  const clean = field === 'draft' ? text.replace(/\r\n?/g, '\n').trim() : oneLine(text);
  if (clean === '' && field !== 'reason') throw new PantryError('usage', `The ${field} is empty.`);
  return redactText(pantry, clean) || undefined;
}

/** The line that a decision adds, or none if the proposal already stands that way. */
export function decisionLines(pantry: Pantry, proposal: Proposal, decision: Decision): Outcome[] {
  const reason = ownText(pantry, 'reason', decision.reason);
  const isSameReason = reason === undefined || reason === proposal.reason;
  if (decision.verdict === 'reject') {
    if (decision.title !== undefined) throw new PantryError('usage', 'A new title goes with "accept", not "reject".');
    if (proposal.status === 'rejected' && isSameReason) return [];
    requireUnchanged(proposal, decision);
    return [proposalLine(pantry, proposal, 'rejected', { reason })];
  }

  const title = ownText(pantry, 'title', decision.title) ?? proposal.title;
  const draft = ownText(pantry, 'draft', decision.draft) ?? proposal.draft.trim();
  const isEdited = title !== proposal.title || draft !== proposal.draft.trim();
  if (isAccepted(proposal) && !isEdited && isSameReason) return [];
  requireUnchanged(proposal, decision);
  if (!isEdited && !proposal.isReworded) return [proposalLine(pantry, proposal, 'accepted', { reason })];
  const isOwnDraft = proposal.ownDraft !== undefined || draft !== draftOf(proposal.title, proposal.change).trim();
  const replaces = proposal.handEditSums;
  return [
    proposalLine(pantry, proposal, 'edited', { reason, title, draft: isOwnDraft ? `${draft}\n` : undefined, replaces }),
  ];
}

/** Records a verdict, and changes no file outside the record. Giving the same one twice records it once. */
export function decide(pantry: Pantry, decision: Decision): Proposal {
  const board = commitOutcomes(pantry, (before) =>
    decisionLines(pantry, requireProposal(before, decision.id), decision),
  );
  return requireProposal(board, decision.id);
}

/** Rejects all of them, or none if one has changed. */
export function rejectAll(pantry: Pantry, proposals: readonly Seen[], reason?: string): void {
  commitOutcomes(pantry, (board) =>
    proposals.flatMap(({ id, revision }) =>
      decisionLines(pantry, requireProposal(board, id), { id, revision, verdict: 'reject', reason }),
    ),
  );
}

/** Takes back the last verdict, snooze, merge, dropped quote or link; with `verdictFirst`, a verdict before the rest. */
export function undo(pantry: Pantry, seen: Seen, { verdictFirst = false } = {}): Proposal {
  const board = commitOutcomes(pantry, (before) => {
    const proposal = requireProposal(before, seen.id);
    // A merged proposal has lines of its own, though its id leads to the survivor.
    const { undoable = [], revision = '' } = before.lives.get(seen.id) ?? {};
    if (!before.mergedInto.has(seen.id)) requireUnchanged({ ...proposal, revision }, seen);
    const last = (verdictFirst && !before.mergedInto.has(seen.id) && undoable.findLast(isVerdict)) || undoable.at(-1);
    if (!last) throw new PantryError('refused', `There is nothing to undo on ${seen.id}.`);
    const { kind, project, projects, harnesses } = last;
    return [
      proposalLine(pantry, proposal, 'undone', {
        proposal: seen.id,
        kind,
        project,
        projects,
        harnesses,
        undoes: last.id,
      }),
    ];
  });
  return requireProposal(board, seen.id);
}
