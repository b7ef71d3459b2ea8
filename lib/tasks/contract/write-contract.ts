import { codeBlock, codeSpan, escapeMarkdown, oneLine } from '@/lib/base/files/markdown';
import type { Contract } from './contract';
import { findDoneSections, scanLines } from './done-section';
import { mapProse } from './read-contract';

/** Someone's text as a line of a plan. Code spans stay, since they render as text and people write them on purpose. */
export function planText(text: string): string {
  return mapProse(oneLine(text), (prose) => prose.replace(/\S.*\S|\S/, escapeMarkdown));
}

/** Text that must not read back as a quoted string. */
function valueText(text: string): string {
  return planText(text).replace(/^["']/, '\\$&');
}

function checkLines(command: string): string[] {
  if (oneLine(command) === command) return [`  - ${codeSpan(command)}`];
  return codeBlock([command], 'sh')
    .split('\n')
    .map((line, at) => `${at === 0 ? '  - ' : '    '}${line}`);
}

export function contractLines(contract: Contract): string[] {
  const { goal, type, checks, criteria, constraints, scope, outOfScope, guides = [] } = contract;
  const list = (name: string, lines: string[]) => (lines.length > 0 ? [`- ${name}:`, ...lines] : []);
  const item = (text: string) => `  - ${valueText(text)}`;
  const place = (text: string) => (/^[^\s`]*[*_[][^\s`]*$/.test(text) ? `  - ${codeSpan(text)}` : item(text));
  return [
    `- goal: ${valueText(goal)}`,
    ...(type ? [`- type: ${planText(type)}`] : []),
    ...list('checks', checks.flatMap(checkLines)),
    ...list('criteria', criteria.map(item)),
    ...list('constraints', constraints.map(item)),
    ...list('scope', scope.map(place)),
    ...list('out of scope', outOfScope.map(place)),
    ...list('guides', guides.map(item)),
  ];
}

/** The plan with this contract as its only `done:` section. Everything else in it stays. */
export function withContract(plan: string, contract: Contract): string {
  const scanned = scanLines(plan);
  const sections = findDoneSections(scanned);
  const kept = sections.find(({ start }) => scanned[start]?.place === 'body');
  const written = ['done:', '', ...contractLines(contract), ''];
  const lines = plan.split('\n');
  for (const section of sections.toReversed()) {
    lines.splice(section.start, section.end - section.start, ...(section === kept ? written : []));
  }
  return (kept ? lines : [lines.join('\n').trimEnd(), '', ...written]).join('\n');
}
