import { typedPatterns } from '@/harvest/drafting/patterns';
import type { Mention } from '@/harvest/drafting/quotes/evidence';
import { wordRule } from '@/harvest/drafting/rule';
import { draftSkill } from '@/harvest/drafting/skill';
import { FIGURE_STYLES } from '@/harvest/text/vocabulary/concepts';
import type { Detector } from '../detector';

/** "Draw the architecture diagram" asks for a figure. "Draw it on white" says how figures should look. */
function asksForFigure({ clauses: [first] }: Mention): boolean {
  if (first?.clause.mood !== 'request' || !['create', 'draw'].includes(first.clause.action)) return false;
  return !first.clause.terms.some((term) => FIGURE_STYLES.has(term) || term === 'axis');
}

/** How the owner directs images and diagrams: a rule for their look, or a skill for one that is asked for often. */
export const detect: Detector = (history) =>
  typedPatterns(history, 'craft', (group, mentions, cases) => {
    if (mentions.every(asksForFigure)) return draftSkill(group, mentions, cases).draft;
    const { text, citations, ...draft } = wordRule(
      group,
      mentions,
      cases,
      'Turn a repeated direction for figures into a rule',
    );
    return { ...draft, change: { type: 'rule', file: 'figures', text, citations } };
  });
