import { compareText } from '@/lib/base/collections';
import { DAY } from '@/lib/base/time';
import type { KindState } from '../kinds/states';
import type { Proposal } from './proposal';

const INBOX_SIZE = 12;
const HALF_LIFE_DAYS = 45;

/** Sessions times the worth of each, fading towards a third as the last sighting ages. */
function scoreOf({ weight, sessions, evidence }: Proposal, now: number): number {
  const last = evidence.at(-1);
  const days = last ? Math.max(0, Math.floor((now - Date.parse(last.at)) / DAY)) : Infinity;
  return weight * sessions * (1 + 2 * 0.5 ** (days / HALF_LIFE_DAYS));
}

/** Ranks proposals, best first, and queues those that must wait. One that the owner has seen keeps its place. */
export function rankAndQueue(proposals: readonly Proposal[], kinds: readonly KindState[], now: number): Proposal[] {
  const unlocked = new Set(kinds.filter(({ unlockedAt }) => unlockedAt !== null).map(({ id }) => id));
  const ranked = proposals.toSorted((a, b) => scoreOf(b, now) - scoreOf(a, now) || compareText(a.id, b.id));
  let room =
    INBOX_SIZE -
    ranked.filter(({ status, shownAt, snoozedUntil }) => status === 'open' && shownAt && !snoozedUntil).length;
  return ranked.map((proposal) => {
    if (proposal.status !== 'open' || proposal.shownAt || proposal.snoozedUntil) return proposal;
    const isUnlocked = unlocked.has(proposal.kind);
    if (isUnlocked && room-- > 0) return proposal;
    return { ...proposal, status: 'queued', queuedBecause: isUnlocked ? 'inbox-full' : 'kind-locked', daysLeft: null };
  });
}
