import { groupBy, unique } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import type { Step } from './procedure';

/** An agent gives a description these when nobody tells it otherwise. */
const USUAL = /^#+ (?:summary|test plan|testing|changes)$/i;

/** The headings that nearly every description of a pull request or an issue had: the project's template. */
export function templateOf(steps: readonly Step[]): string | undefined {
  const { uses = [] } = steps.find(({ text, isOnSubject }) => isOnSubject && text.includes('"<body>"')) ?? {};
  const bodies = uses
    .map(({ action }) => (action.type === 'command' ? unique(action.source.match(/^#{2,3} .{3,40}$/gm) ?? []) : []))
    .filter(({ length }) => length > 0);
  const headings = [...groupBy(bodies.flat(), (heading) => heading)]
    .filter(([, same]) => same.length >= Math.max(3, uses.length * 0.6))
    .map(([heading]) => heading);
  if (headings.every((heading) => USUAL.test(heading))) return undefined;
  return `Write the <body> with the project's headings, such as ${headings.map(codeSpan).join(', ')}`;
}
