import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Finding } from '@/lib/scores/digest/findings';
import { lastReviewAt, newsSince } from '@/lib/scores/digest/news';
import { type Score, scoresOf } from '@/lib/scores/scores';
import { isVerdict } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { costInWords } from '@/lib/signals/proposals/cost';
import { currentFacts } from '../score-facts';

/** What the inbox opens on. */
export interface Overview {
  /** The last review, ISO. `null` until there has been one. */
  since: string | null;
  newProposals: string[];
  /** The open proposals that cost most. */
  costliest: { id: string; title: string; cost: string }[];
  /** What the changes saved in the last week, as a sentence. */
  saved: string | null;
  findings: Finding[];
  scores: Score[];
}

const isGoodToKnow = ({ type }: Finding) => type === 'unlocked';

export function overviewOf(pantry: Pantry, board: ProposalBoard): Overview {
  const facts = currentFacts(pantry, board);
  const news = newsSince(pantry, board, lastReviewAt(pantry, board), facts);
  const wasReviewed = board.outcomes.some((line) => isVerdict(line) && Date.parse(line.at) === Date.parse(news.since));
  return {
    since: wasReviewed ? news.since : null,
    newProposals: news.proposals.map(({ id }) => id),
    costliest: news.costliest.map((one) => ({ id: one.id, title: one.title, cost: costInWords(one) })),
    saved: news.saved.summary,
    findings: [...news.findings, ...news.ongoing].sort((a, b) => Number(isGoodToKnow(a)) - Number(isGoodToKnow(b))),
    scores: scoresOf(pantry, board, undefined, facts),
  };
}
