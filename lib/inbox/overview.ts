import type { Finding } from '../digest/findings';
import { lastReviewAt, newsSince } from '../digest/news';
import { isVerdict } from '../outcomes/outcome';
import type { Pantry } from '../pantry/pantry';
import type { Board } from '../proposals/board';
import { type Score, scoresOf } from '../scores/scores';
import { currentFacts } from '../server/facts';

/** What the inbox opens on. */
export interface Overview {
  /** The last review, ISO. `null` until there has been one. */
  since: string | null;
  newProposals: string[];
  findings: Finding[];
  scores: Score[];
}

const isGoodToKnow = ({ type }: Finding) => type === 'unlocked';

export function overviewOf(pantry: Pantry, board: Board): Overview {
  const facts = currentFacts(pantry, board);
  const news = newsSince(pantry, board, lastReviewAt(pantry, board), facts);
  const wasReviewed = board.outcomes.some((line) => isVerdict(line) && Date.parse(line.at) === Date.parse(news.since));
  return {
    since: wasReviewed ? news.since : null,
    newProposals: news.proposals.map(({ id }) => id),
    findings: [...news.findings, ...news.standing].sort((a, b) => Number(isGoodToKnow(a)) - Number(isGoodToKnow(b))),
    scores: scoresOf(pantry, board, undefined, facts),
  };
}
