// The definition of done that a plan holds: its title, and the checks under its heading on verification.
import { unique } from '@/lib/base/collections';
import { markdownLines } from '@/lib/base/markdown/split';
import { type Contract, isPlaceholder } from './contract';

const UNTITLED = 'Carry out the approved plan';
const MAX_GOAL_LENGTH = 160;
const MAX_CHECKS = 6;
const HEADING = /^(#{1,6})\s+(.*)/;
const ON_VERIFYING = /^[\W\d]*(?:verif|validat|test(?:s|ing| plan)?\W*$|acceptance|definition of done)/i;
const NAMES_A_SECTION = /^(?:context|summary|overview|background|problem|goal|steps|(?:implementation )?plan)\W*$/i;
/** One command that ends by itself and only judges. A plan also names servers, deploys and things to click. */
const CHECK =
  /^(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|typecheck|type-check|check|build|verify)|(?:make|just|cargo|go) (?:test|lint|check|clippy|vet|build)|(?:uv run |python3? -m )?(?:pytest|mypy|ruff check)|(?:npx |bunx )?(?:vitest run|jest|tsc|eslint))(?:[ :][\w ./:=@-]*)?$/;
const GOES_ON_OR_WRITES = /watch|fix|write|update|\.\.\./;

export function contractInPlan(plan: string): Pick<Contract, 'goal' | 'checks'> {
  const lines = markdownLines(plan).filter(({ text }) => text.trim() !== '');
  const goal = lines
    .filter(({ place }) => place === 'body')
    .map(({ text }) =>
      text
        .replace(/^(?:#+|[-*]|\d+\.)\s+/, '')
        .replace(/^(?:implementation )?plan\s*[:—–-]\s*/i, '')
        .trim(),
    )
    .find((text) => !NAMES_A_SECTION.test(text) && !isPlaceholder(text));

  const commands: string[] = [];
  let level = 0;
  for (const { text, place } of lines) {
    const [, marks, title = ''] = (place === 'body' && HEADING.exec(text)) || [];
    if (marks && (level === 0 || marks.length <= level)) level = ON_VERIFYING.test(title) ? marks.length : 0;
    if (level === 0) continue;
    // After a `cd`, a command means something else at the top of the checkout.
    if (/(?:^|[`\s])cd /.test(text)) break;
    if (place === 'code') commands.push(text.replace(/\s#.*/, '').trim());
    else commands.push(...[...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span));
  }
  const checks = unique(commands.filter((command) => CHECK.test(command) && !GOES_ON_OR_WRITES.test(command)));
  return { goal: (goal ?? UNTITLED).slice(0, MAX_GOAL_LENGTH), checks: checks.slice(0, MAX_CHECKS) };
}
