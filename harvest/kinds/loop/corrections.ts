import { typedPatterns } from '@/harvest/drafting/patterns';
import { wordRule } from '@/harvest/drafting/rule';
import type { Detector } from '../detector';

/** Rules that the owner explains again, corrections after an interrupt or a rejection, and failures they report. */
export const detectCorrections: Detector = (history) =>
  typedPatterns(history, 'loop', (group, mentions, cases) => {
    const { text, citations, ...draft } = wordRule(group, mentions, cases, 'Turn a repeated correction into a rule');
    return { ...draft, change: { type: 'rule', file: 'rules', text, citations } };
  });
