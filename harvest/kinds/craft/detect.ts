import type { Detector } from '@/harvest/detector';
import type { Mention } from '@/harvest/grouping/evidence';
import { typedPatterns } from '@/harvest/grouping/patterns';
import { wordRule } from '@/harvest/grouping/rule';
import { draftSkill } from '@/harvest/grouping/skill';
import { FIGURE_STYLES } from '@/harvest/language/vocabulary/concepts';

/** "Draw the architecture diagram" asks for a figure. "Draw it on white" says how figures should look. */
function asksForFigure({ sightings: [first] }: Mention): boolean {
  if (first?.clause.mood !== 'request' || !['create', 'draw'].includes(first.clause.action)) return false;
  return !first.clause.terms.some((term) => FIGURE_STYLES.has(term) || term === 'axis');
}

/** How the owner directs images and diagrams: a rule for their look, or a skill for one that is asked for often. */
export const detect: Detector = (history) =>
  typedPatterns(history, 'craft', (group, mentions) => {
    if (mentions.every(asksForFigure)) return draftSkill(history.db, group, mentions);
    const { text, citations, ...draft } = wordRule(
      group,
      mentions,
      'Turn a repeated direction for figures into a rule',
    );
    return { ...draft, change: { type: 'rule', file: 'figures', text, citations } };
  });
