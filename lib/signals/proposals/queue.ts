import { compareText } from '@/lib/base/collections';
import { DAY } from '@/lib/base/time';
import { spentOn } from './cost';
import type { KindState } from './kind-states';
import type { Proposal } from './proposal';

const INBOX_SIZE = 12;
const HALF_LIFE_DAYS = 45;

/** What the pattern cost, where each sighting's part fades towards a third as it ages. */
function scoreOf({ weight, sessions, cost, evidence }: Proposal, now: number): number {
  const freshness = evidence.reduce((sum, { at }) => {
    const days = Math.max(0, Math.floor((now - Date.parse(at)) / DAY));
    return sum + (1 + 2 * 0.5 ** (days / HALF_LIFE_DAYS)) / evidence.length;
  }, 0);
  return weight * spentOn({ cost, sessions }) * freshness;
}

/** Ranks proposals, best first, and queues those that must wait. One that the owner has seen keeps its place. */
export function rankAndQueue(proposals: readonly Proposal[], kinds: readonly KindState[], now: number): Proposal[] {
  const unlocked = new Set(kinds.filter(({ unlockedAt }) => unlockedAt !== null).map(({ id }) => id));
  const ranked = proposals
    .map((proposal) => ({ proposal, thin: Number(proposal.thin), score: scoreOf(proposal, now) }))
    .sort((a, b) => a.thin - b.thin || b.score - a.score || compareText(a.proposal.id, b.proposal.id))
    .map(({ proposal }) => proposal);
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
