import { harvest } from '@/harvest/run/harvest';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listProposals } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { markShown } from '@/lib/signals/proposals/triage';
import { decide } from '@/lib/signals/proposals/verdict';
import { HABITS, type Habit } from './habits';

function isAbout({ phrasings }: Habit, { evidence }: Proposal): boolean {
  return evidence.every(({ quote }) => phrasings.some((phrasing) => phrasing.includes(quote)));
}

/** Harvests, and gives the verdicts of that day's review. Each skill that it applies is added to `skills`. */
export async function review(pantry: Pantry, day: number, skills: Map<Habit, string>): Promise<void> {
  await harvest(pantry);
  const proposals = listProposals(pantry);
  for (const habit of HABITS) {
    const proposal = proposals.find((candidate) => isAbout(habit, candidate));
    if (habit.review?.day !== day || !proposal) continue;
    const { id, change } = proposal;
    const { action } = habit.review;
    markShown(pantry, [{ id, status: 'open', shownAt: null }]);
    if (action === 'apply') applyProposal(pantry, previewApply(pantry, id));
    else if (action === 'accept') decide(pantry, { id, verdict: 'accept' });
    else if (action !== 'ignore') decide(pantry, { id, verdict: 'reject', reason: action });
    if (action === 'apply' && change.type === 'skill') skills.set(habit, change.name);
  }
}
