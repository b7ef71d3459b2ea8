// Adds text to the owner's Markdown, and takes it out again from among later edits.
import type { FileEdit } from '@/lib/base/files/edits';
import { readExact, withLineEndsOf } from '@/lib/base/files/text';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { type MarkdownNode, markdownNodes } from '@/lib/base/markdown/tree';
import { withoutHandOver } from '@/lib/core/rules/placement';

export const RULE_HEADINGS = { rules: 'Rules', voice: 'Voice', figures: 'Figures' };

const OWN_HEADING = `##? (?:${Object.values(RULE_HEADINGS).join('|')})`;
const OPENING = new RegExp(`^\\s*${OWN_HEADING}\\r?\\n\\r?\\n`);
/** One of those headings with nothing under it, at the end or before a marked block. */
const EMPTY_SECTION = new RegExp(`(?:^|(?<=\\n)\\r?\\n)${OWN_HEADING}\\r?\\n\\r?\\n(?=\\r?\\n<!--|$)`);
const BULLET = /^[-*+] /;
/** An item that starts with a link, an import or an address, or is only a label for one. */
const NO_RULE = /^\s*[-*+]\s+[*_]*(?:!?\[|@|<?https?:)|^[^\n]{0,60}(?:\]\([^)]*\)|https?:\S+)\s*$/;

const holds = (text: string, lines: string) => `\n${text.replaceAll('\r\n', '\n')}\n`.includes(`\n${lines}`);

/** `text` put at `at`, so many line ends after what precedes it, with the line ends that the file has. */
function inserted(before: string, at: number, breaks: number, text: string): string {
  const head = before.slice(0, at);
  const breaksThere = head.match(/(?:\r?\n)*$/)?.[0].replaceAll('\r', '').length ?? 0;
  const added = '\n'.repeat(head.trim() === '' ? 0 : Math.max(0, breaks - breaksThere)) + text;
  return head + withLineEndsOf(before, added) + before.slice(at);
}

/** Adds `text` at the end of a file. */
export function appendEdit(file: string, text: string): FileEdit {
  const before = readExact(file);
  if (before === null) return { file, before, after: text };
  return { file, before, after: holds(before, text) ? before : inserted(before, before.length, 2, text) };
}

interface Block {
  node: MarkdownNode;
  text: string;
  /** Where the line after it starts. */
  end: number;
}

function blocksOf(file: string): Block[] {
  const { body } = splitFrontMatter(file.replace(/^\uFEFF/, ''));
  const [root] = markdownNodes(body);
  return (root?.type === 'root' ? root.children : []).map((node) => {
    const { start, end } = node.position ?? {};
    const lineEnd = body.indexOf('\n', (end?.offset ?? 0) - 1);
    const text = body.slice(start?.offset, end?.offset);
    return { node, text, end: file.length - body.length + (lineEnd === -1 ? body.length : lineEnd + 1) };
  });
}

/** The heading and what it has before the next one. A file with no headings is all one section, if it is only a list. */
function sectionOf(blocks: Block[], heading: string): Block[] {
  const isHeading = ({ node }: Block) => node.type === 'heading';
  const title = ({ text }: Block) => text.replace(/[#=\s-]/g, '').toLowerCase();
  // A deeper heading is for the rules of one subject, such as the changelog.
  const isMain = ({ node }: Block) => node.type === 'heading' && node.depth <= 2;
  const start = blocks.findLastIndex((block) => isMain(block) && title(block) === heading.toLowerCase());
  if (start === -1) return blocks.every(({ node }) => node.type === 'list') ? blocks : [];
  const next = blocks.findIndex((block, at) => at > start && isHeading(block));
  return blocks.slice(start, next === -1 ? undefined : next);
}

function isListOfRules({ node, text }: Block): boolean {
  const items = text.split(/\n(?=[-*+] )/);
  return node.type === 'list' && !node.ordered && items.filter((item) => NO_RULE.test(item)).length * 2 < items.length;
}

function withRule(before: string, rule: string, heading: string): string {
  const section = sectionOf(blocksOf(before), heading);
  const list = section.findLast(isListOfRules);
  // Another bullet would start another list, and other text would run on from the last item.
  if (list && BULLET.test(rule)) return inserted(before, list.end, 1, list.text.charAt(0) + rule.slice(1));
  const after = list ?? section.find(({ node }) => node.type === 'heading');
  const following = after && section[section.indexOf(after) + 1];
  if (after && following?.node.type !== 'list') {
    const isSetOff = /^\r?\n|^$/.test(before.slice(after.end));
    return inserted(before, after.end, 2, isSetOff ? rule : `${rule}\n`);
  }
  return inserted(before, before.length, 2, `${before.trim() === '' ? '#' : '##'} ${heading}\n\n${rule}`);
}

/** Adds a rule to the list under `heading`, and makes that section if the file has none. */
export function ruleEdit(file: string, rule: string, heading: string): FileEdit {
  const before = readExact(file);
  const isThere = before !== null && holds(before.replace(/^[*+] /gm, '- '), rule);
  return { file, before, after: isThere ? before : withRule(before ?? '', rule, heading) };
}

/** The one stretch of text that an edit put in, or nothing if it did more than that. */
function additionOf(before: string, after: string): string {
  if (after.startsWith(before)) return after.slice(before.length);
  let same = 0;
  while (before[same] === after[same]) same++;
  const start = before.slice(0, same).lastIndexOf('\n') + 1;
  const end = start + after.length - before.length;
  return end > start && after.slice(end) === before.slice(start) ? after.slice(start, end) : '';
}

/**
 * `text` without these lines, and without a heading that is then empty. `null` if that leaves no file, and `undefined`
 * if the lines are not there exactly once.
 */
export function withoutLines(text: string, lines: string): string | null | undefined {
  const [head, tail, ...more] = lines ? text.split(lines) : [];
  if (head === undefined || tail === undefined || more.length > 0) return undefined;
  const rest = (head + (tail && head && !head.endsWith('\n') ? '\n' : '') + tail).replace(EMPTY_SECTION, '');
  return withoutHandOver(rest).trim() === '' ? null : rest;
}

/** `withoutLines` for what an edit added. Its heading stays for the rules that have joined it. */
export function withoutAddition({ before, after }: FileEdit, current: string): string | null | undefined {
  const added = withoutHandOver(additionOf(before ?? '', after ?? ''));
  // A file that was made whole, such as a skill, is the owner's once they have added to it.
  return before === null && !OPENING.test(added) ? undefined : withoutLines(current, added.replace(OPENING, ''));
}
