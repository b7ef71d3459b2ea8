import { unescapeMarkdown } from '@/lib/base/files/markdown';
import { type Contract, emptyContract, isPlaceholder } from './contract';
import { fieldNamed, findDoneSections, labelOf, type PlanLine, scanLines } from './done-section';

export const CODE_SPAN = /(?<![\\`])(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;
const BULLET = /^\s*(?:[-*+]|\d+[.)])(?:\s+|$)(?:\[[ xX]\](?:\s+|$))?/;
const BLOCK_SCALAR = /^[|>][+-]?$/;
/** The words around a code span that make it a command to run, where no label says so. */
const RUNS_A_COMMAND = /^(run )?`( (must |should |still )?(pass(es)?|succeeds?|is green|exits (with )?0))?\.?$/i;

interface Item {
  field: keyof Contract | undefined;
  text: string;
  isCode: boolean;
}

/** Changes the prose of a line, and leaves its code spans as they are. */
export function mapProse(line: string, change: (prose: string) => string): string {
  let result = '';
  let from = 0;
  for (const span of line.matchAll(CODE_SPAN)) {
    result += change(line.slice(from, span.index)) + span[0];
    from = span.index + span[0].length;
  }
  return result + change(line.slice(from));
}

function unquoted(text: string): string {
  if (/^'([^']|'')*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  return /^"([^"\\]|\\.)*"$/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}

/** One value, or each of a list written as `[a, b]`. A shell's `[ -f file ]` is no list. */
function valuesOf(text: string): string[] {
  if (!/^\[(?!\[| [-!]| "\$).*\]$/.test(text)) return [text];
  return (text.slice(1, -1).match(/(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^,])+/g) ?? []).map((value) => value.trim());
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

function itemsOf(lines: readonly PlanLine[]): Item[] {
  const items: Item[] = [];
  let list: { field: keyof Contract; indent: number; isBullet: boolean } | undefined;
  let block: { item: Item; indent: number } | undefined;
  let wrapped: Item | undefined;

  for (const { text: line, place } of lines) {
    if (place === 'fence') {
      block = block ? undefined : { item: { field: list?.field, text: '', isCode: true }, indent: line.search(/[`~]/) };
      if (block) items.push(block.item);
      wrapped = undefined;
      continue;
    }
    if (block) {
      block.item.text += `${line.slice(Math.min(block.indent, indentOf(line)))}\n`;
      continue;
    }
    const isBullet = BULLET.test(line);
    const text = (place === 'front' ? line.replace(/(^|\s)#[^"'`]*$/, '') : line).replace(BULLET, '').trim();
    // Under "constraints:", an item such as "tests: none removed" is no label.
    const isNested = list !== undefined && list.field !== 'checks' && isBullet && indentOf(line) > list.indent;
    const label = isNested ? null : labelOf(text);
    const field = label ? fieldNamed(label.name) : undefined;
    if (text === '' || BLOCK_SCALAR.test(text) || place === 'rule') {
      wrapped = undefined;
    } else if (label && field) {
      const values = label.rest === '' || BLOCK_SCALAR.test(label.rest) ? [] : valuesOf(label.rest);
      list = values.length === 0 ? { field, indent: indentOf(line), isBullet } : undefined;
      items.push(...values.map((value) => ({ field, text: value, isCode: false })));
      wrapped = values.length === 1 ? items.at(-1) : undefined;
    } else if (label && label.level > 0) {
      list = wrapped = undefined;
    } else if (wrapped && !isBullet && wrapped.field !== 'checks' && !isPlaceholder(wrapped.text)) {
      wrapped.text += ` ${text}`;
    } else {
      if (list?.isBullet && indentOf(line) <= list.indent) list = undefined;
      items.push(...valuesOf(text).map((value) => ({ field: list?.field, text: value, isCode: false })));
      wrapped = items.at(-1);
    }
  }
  return items;
}

/** The command in an item under `checks:`: its code span if it is written around one, or else the whole of it. */
function commandIn(text: string): string {
  const [span] = text.matchAll(CODE_SPAN);
  const isWrittenAround = span && /^(run )?$|: $/i.test(text.slice(0, span.index));
  return isWrittenAround ? (span[2] ?? '').trim() : text;
}

function addItem(contract: Contract, { field, text: written, isCode }: Item): void {
  const text = isCode ? written.trim() : unquoted(written);
  const isCommand = isCode || RUNS_A_COMMAND.test(text.replace(CODE_SPAN, '`'));
  if (field === 'checks' || (field === undefined && isCommand)) {
    const command = isCode ? text : commandIn(text);
    // These read like filler, and are real commands.
    if (/^(true|false|:|[[(] ?\S+ .*)$/s.test(command) || !isPlaceholder(command)) contract.checks.push(command);
    return;
  }
  if (isPlaceholder(text)) return;
  const prose = mapProse(text.replace(/^\\(?=["'])/, ''), unescapeMarkdown);
  if (field === 'type') contract.type = prose.toLowerCase();
  else if (field === 'guides') contract.guides = [...(contract.guides ?? []), prose];
  else if (field === 'scope' || field === 'outOfScope') contract[field].push(prose.replace(/^`([^`\s]+)`$/, '$1'));
  else if (field !== undefined && field !== 'goal') contract[field].push(prose);
  else if (contract.goal === '') contract.goal = prose;
  else contract.criteria.push(prose);
}

/** What a plan's `done:` says, however it was written. `null` while it is missing, empty or a placeholder. */
export function readContract(plan: string): Contract | null {
  const lines = scanLines(plan);
  const items = findDoneSections(lines).flatMap(({ start, end, rest }) =>
    itemsOf([{ text: rest, place: lines[start]?.place ?? 'body' }, ...lines.slice(start + 1, end)]),
  );
  const contract = emptyContract();
  const isGoal = ({ field }: Item) => field === 'goal';
  for (const item of [...items.filter(isGoal), ...items.filter((other) => !isGoal(other))]) addItem(contract, item);
  contract.checks = [...new Set(contract.checks)];
  contract.goal ||= contract.criteria.shift() ?? contract.checks.map((check) => `\`${check}\` passes`).join(', ');
  return contract.goal === '' ? null : contract;
}
