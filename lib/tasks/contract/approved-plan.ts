// The definition of done that a plan holds: its title, and what it lists under its heading on verification.
import { unique } from '@/lib/base/collections';
import { markdownLines } from '@/lib/base/markdown/split';
import { type Contract, isPlaceholder } from './contract';

const UNTITLED = 'Carry out the approved plan';
const MAX_GOAL_LENGTH = 160;
const MAX_CRITERIA = 10;
const HEADING = /^(#{1,6})\s+(.*)/;
const ITEM = /^(?:[-*]|\d+\.)\s+(?:\[[ x]\]\s+)?(.*)/;
const ON_VERIFYING = /^[\W\d]*(?:verif|validat|test(?:s|ing| plan)?\W*$|acceptance|definition of done)/i;
const NAMES_A_SECTION = /^(?:context|summary|overview|background|problem|goal|steps|(?:implementation )?plan)\W*$/i;

/** It gives no checks: `task verify` would run them, and a plan also names deploys and commands to stay away from. */
export function contractInPlan(plan: string): Pick<Contract, 'goal' | 'criteria'> {
  const lines = markdownLines(plan).flatMap(({ text, place }) => (place === 'body' && text.trim() ? [text] : []));
  const goal = lines
    .map((text) =>
      text
        .replace(/^(?:#+|[-*]|\d+\.)\s+/, '')
        .replace(/^(?:implementation )?plan\s*[:—–-]\s*/i, '')
        .trim(),
    )
    .find((text) => !NAMES_A_SECTION.test(text) && !isPlaceholder(text));

  const criteria: string[] = [];
  let level = 0;
  for (const text of lines) {
    const [, marks, title = ''] = HEADING.exec(text) ?? [];
    if (marks && (level === 0 || marks.length <= level)) level = ON_VERIFYING.test(title) ? marks.length : 0;
    const item = ITEM.exec(text)?.[1];
    if (level > 0 && item) criteria.push(item);
  }
  return { goal: (goal ?? UNTITLED).slice(0, MAX_GOAL_LENGTH), criteria: unique(criteria).slice(0, MAX_CRITERIA) };
}
