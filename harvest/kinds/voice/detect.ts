import { typedPatterns } from '@/harvest/drafting/patterns';
import type { Mention } from '@/harvest/drafting/quotes/evidence';
import { refusedIn } from '@/harvest/drafting/quotes/phrasing';
import { wordRule } from '@/harvest/drafting/rule';
import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import type { Detector } from '../detector';

const MIN_CITATIONS = 2;

/** The stock example for a common correction, or else what the owner turned down. */
function counterexampleOf(group: Group, mentions: Mention[]): string | undefined {
  const stock = jobOf(group.job ?? '')?.counterexample;
  if (stock) return stock;
  const refused = mentions.map(({ quote }) => refusedIn(quote)).find(Boolean);
  return refused && `Writing that uses ${refused}.`;
}

/** Whether the rule prescribes words that the owner chose once, for one passage. */
function isOneOff(text: string, mentions: Mention[]): boolean {
  const timesSaid = (words: string) => mentions.filter(({ quote }) => quote.toLowerCase().includes(words)).length;
  return [...text.toLowerCase().matchAll(/["“]([^"”]+)["”]/g)].some(([, words = '']) => timesSaid(words) < 2);
}

/** Corrections of wording, grammar and how to explain. */
export const detect: Detector = (history) =>
  typedPatterns(history, 'voice', (group, mentions, cases) => {
    const { text, citations, ...draft } = wordRule(
      group,
      mentions,
      cases,
      'Turn a repeated correction of wording into a rule',
    );
    if (citations.length < MIN_CITATIONS || (draft.thin && isOneOff(text, mentions))) return null;
    const counterexample = counterexampleOf(group, mentions);
    return {
      ...draft,
      change: { type: 'rule', file: 'voice', text, ...(counterexample && { counterexample }), citations },
    };
  });
