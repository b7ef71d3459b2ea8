import type { Decision } from '@/lib/signals/proposals/verdict';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import type { ProposalView, Quote } from '@/lib/views/inbox/view';
import type { Result } from '@/lib/views/result';
import { useInbox } from './actions';
import { perform, type Step } from './undo-history';

const ONLY_ACCEPTED = 'Accepted. No file changed.';

/** Carries out a step that is the last word on these proposals, and moves on from them. */
export type Finish = (ids: string[], step: Step) => Promise<Result<unknown>>;

/** What the owner can do with one proposal. */
export function useTriage({ id, revision, title, status }: ProposalView, finish: Finish) {
  const { actions } = useInbox();
  const seen = { id, revision };
  const step = (done: string, act: Step['act']): Step => ({ done, subject: title, act, revert: actions.undo });
  const close = (done: string, act: Step['act']) => finish([id], step(done, act));
  const wasAccepted = status === 'accepted' || status === 'edited';

  return {
    accept: () => close(ONLY_ACCEPTED, () => actions.decide({ ...seen, verdict: 'accept' })),
    /** With `overrule`, whatever was decided elsewhere meanwhile. */
    acceptEdited: (edits: Pick<Decision, 'title' | 'draft'>, overrule: boolean) =>
      close(ONLY_ACCEPTED, () => actions.decide({ ...(overrule ? { id } : seen), ...edits, verdict: 'accept' })),
    reject: (reason?: string) => close('Rejected', () => actions.decide({ ...seen, verdict: 'reject', reason })),
    snooze: () => close('Snoozed for a week', () => actions.snooze(seen)),
    merge: (into: ProposalTitle) => close('Merged', () => actions.merge(seen, into.id)),
    drop: ({ signal, quote }: Quote) =>
      perform({ ...step('Quote dropped', () => actions.dropQuote(seen, signal)), subject: quote }),
    apply: (token: string) =>
      finish([id], {
        ...step(wasAccepted ? 'Applied' : 'Accepted and applied', () => actions.apply(seen, token)),
        revert: () => actions.undoApply(id),
      }),
    unmerge: (other: string) => actions.undo([{ id: other }]),
    reopen: () => actions.reopen(seen),
    undoApply: () => actions.undoApply(id),
  };
}

export type Triage = ReturnType<typeof useTriage>;
