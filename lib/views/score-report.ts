import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Advice, adviceOf } from '@/lib/scores/advice';
import { describeEffect, type EffectInWords } from '@/lib/scores/effect/describe';
import { type Effect, effectsOf } from '@/lib/scores/effect/effect';
import { type Grouping, type Score, scoresByDetector, scoresOf } from '@/lib/scores/scores';
import { type Mark, marksOf, rejectionReasons, type Week, weeklyScores } from '@/lib/scores/weekly';
import { describeNextUnlock, type KindState } from '@/lib/signals/proposals/kind-states';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { refineSpending } from '@/lib/signals/refined/log';
import { harnessName } from './facets';
import { currentFacts } from './score-facts';

export const WEEK_CHOICES = [13, 26, 52];

export type Split = Grouping | 'detector';

/** What refine has used, and the verdicts on its drafts. */
export type RefineWorth = ReturnType<typeof refineSpending> & { kept: number; verdicts: number };

export interface ScoreReport {
  kinds: KindState[];
  /** One for each kind. */
  scores: Score[];
  /** Split as was asked, without the rows that have nothing to say. */
  split: (Score & { harnessName?: string })[];
  /** Only when split by detector. */
  refine: RefineWorth | null;
  weeks: Week[];
  marks: Mark[];
  reasons: { kind: string; reason: string; count: number }[];
  advice: Advice[];
  nextUnlock: string | null;
  effects: (EffectInWords & { id: string; title: string; effect: Effect })[];
}

function worthOf(pantry: Pantry, split: Score[]): RefineWorth {
  const own = split.filter(({ detector }) => detector === 'refine');
  return {
    ...refineSpending(pantry),
    kept: own.reduce((sum, { accepted, edited }) => sum + accepted + edited, 0),
    verdicts: own.reduce((sum, { verdicts }) => sum + verdicts, 0),
  };
}

/** All of the scores page, from one reading of the record. */
export function scoreReport(pantry: Pantry, { by, weeks = 13 }: { by?: Split; weeks?: number } = {}): ScoreReport {
  const board = logDueOutcomes(pantry);
  const facts = currentFacts(pantry, board);
  const scores = scoresOf(pantry, board, undefined, facts);
  const effects = effectsOf(pantry, board);
  const saysSomething = ({ signals, verdicts, state }: Score) => signals + verdicts > 0 || state === 'unknown';
  const named = (score: Score) =>
    score.harness ? { ...score, harnessName: harnessName(pantry, score.harness) } : score;
  const split = by && (by === 'detector' ? scoresByDetector(pantry, board, facts) : scoresOf(pantry, board, by, facts));
  return {
    kinds: board.kinds,
    scores,
    split: split?.filter(saysSomething).map(named) ?? scores,
    refine: split && by === 'detector' ? worthOf(pantry, split) : null,
    weeks: weeklyScores(board, facts, pantry.now(), weeks),
    marks: marksOf(board),
    reasons: scores.flatMap(({ kind }) => rejectionReasons(facts, kind).map((row) => ({ kind, ...row }))),
    advice: adviceOf(board),
    nextUnlock: describeNextUnlock(board.kinds, 'You can turn it on now in Settings.'),
    effects: board.proposals.flatMap((proposal) => {
      const effect = effects.get(proposal.id);
      return effect ? { id: proposal.id, title: proposal.title, effect, ...describeEffect(proposal, effect) } : [];
    }),
  };
}
