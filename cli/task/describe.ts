import type { Contract } from '@/lib/tasks/contract/contract';
import type { Criterion, Evidence } from '@/lib/tasks/verify/assess';
import { printable, styled } from '../output';

const COLOURS = { observed: 'green', inferred: 'cyan', 'not verified': 'yellow', blocked: 'red' } as const;

export function indented(text: string, depth = 2): string {
  return printable(text).replace(/^/gm, ' '.repeat(depth));
}

/** A titled block after a blank line, or nothing if it has no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', styled('bold', title), ...lines.map((line) => indented(line))] : [];
}

export function bullets(items: readonly string[]): string[] {
  return items.map((item) => `- ${item}`);
}

export function contractSummary({ goal, type, checks, criteria, constraints, scope, outOfScope }: Contract): string[] {
  const rows: [string, string[]][] = [
    ['Goal', [goal]],
    ['Type', type ? [type] : []],
    ['Check', checks],
    ['Criterion', criteria],
    ['Constraint', constraints],
    ['Scope', scope],
    ['Out of scope', outOfScope],
  ];
  return rows.flatMap(([name, values]) => values.map((value) => `${name}: ${value}`));
}

function evidenceLabel(status: Evidence): string {
  return styled(COLOURS[status], status.padEnd('not verified'.length));
}

export function criteriaSection(criteria: readonly Criterion[]): string[] {
  const rows = criteria.map(
    ({ kind, text, status, reason }) =>
      `  ${evidenceLabel(status)}  ${kind}: ${printable(text)} ${styled('dim', `(${reason})`)}`,
  );
  return ['', styled('bold', 'Verified'), ...rows];
}
