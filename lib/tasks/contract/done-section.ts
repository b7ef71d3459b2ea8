// Finds the `done:` section by lines. Hooks run this, and cannot afford a YAML or Markdown parser.
import { markdownLines, splitFrontMatter } from '@/lib/base/markdown/split';
import type { Contract } from './contract';

const FIELD_NAMES: [keyof Contract, RegExp][] = [
  ['goal', /^(goal|objective|outcome)$/],
  ['type', /^(task )?type$/],
  ['checks', /^(checks?|verify|verification|commands?|tests?)$/],
  ['criteria', /^(acceptance )?criteri(a|on)$/],
  ['constraints', /^constraints?$/],
  ['scope', /^(in ?)?scope$/],
  ['outOfScope', /^(out ?of ?scope|not in scope|non ?goals?)$/],
  ['guides', /^guides$/],
];
const DONE_NAME = /^(done( when| means)?|definition of done|finish line)$/;
/** The headings that the `task` commands write. They end a `done:` section of any level. */
const NOTES_NAME = /^(latest (receipt|handoff|review)|blocked|tried)$/;
const HEADING = /^ {0,3}(#{1,6})\s+(.*)$/;
const LABEL_AS_CODE = /^`([a-z ]+)(?::`|`:)/i;
const LABEL = /^[*_"']*([a-z][a-z _-]{0,24}?)[*_"']*\s*:(?:[*_]+(?=\s|$))?\s*(.*)$/i;

export interface PlanLine {
  text: string;
  /** `fence` opens or closes a code block, `rule` is a `---`, and `front` is a line of the front matter. */
  place: 'body' | 'front' | 'rule' | 'fence' | 'code';
}

export interface Label {
  name: string;
  /** What follows the colon. */
  rest: string;
  /** The heading's level, or 0 for a `name:` line. */
  level: number;
}

export interface DoneSection {
  /** The line that opens it, and the first line after it. */
  start: number;
  end: number;
  rest: string;
}

function nameOf(written: string): string {
  return written
    .toLowerCase()
    .replace(/[\s*_`#-]+/g, ' ')
    .trim();
}

export function labelOf(line: string): Label | null {
  const [, marks = '', title] = HEADING.exec(line) ?? [];
  const [, name = title, rest = ''] = LABEL.exec((title ?? line.trim()).replace(LABEL_AS_CODE, '$1:')) ?? [];
  return name === undefined ? null : { name: nameOf(name), rest: rest.trim(), level: marks.length };
}

export function fieldNamed(name: string): keyof Contract | undefined {
  return FIELD_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The lines of a plan, each with its place. A comment's lines are kept, blank, so that line numbers hold. */
export function scanLines(plan: string): PlanLine[] {
  const text = plan.replace(/(?<=^|\s)<!--[^`]*?-->/g, (comment) => comment.replace(/[^\n]/g, ''));
  const { body } = splitFrontMatter(text);
  const head = text.slice(0, text.length - body.length);
  const front = (head.match(/[^\n]*\n/g) ?? []).map((line): PlanLine => ({ text: line.slice(0, -1), place: 'front' }));
  return [...front, ...markdownLines(text.slice(head.lastIndexOf('\n') + 1))].map((line) =>
    line.place !== 'code' && /^---\s*$/.test(line.text) ? { ...line, place: 'rule' } : line,
  );
}

function openingAt({ text, place }: PlanLine, next: PlanLine | undefined): Label | null {
  if ((place !== 'body' && place !== 'front') || /^(\t| {4})/.test(text)) return null;
  if (place === 'front' && text.startsWith('#')) return null;
  const isTitle = /^(\*\*|__)/.test(text) || /^(-{3,}|={3,})\s*$/.test(next?.text ?? '');
  const label = labelOf(text.replace(/^[-*+]\s+/, '')) ?? (isTitle ? { name: nameOf(text), rest: '', level: 0 } : null);
  return label && DONE_NAME.test(label.name) ? label : null;
}

function closes({ text, place }: PlanLine, opening: Label): boolean {
  if (place === 'rule') return true;
  const label = place === 'body' || place === 'front' ? labelOf(text) : null;
  if (!label || fieldNamed(label.name)) return false;
  if (label.level > 0 && NOTES_NAME.test(label.name)) return true;
  if (label.level > 0) return place === 'body' && (opening.level === 0 || label.level <= opening.level);
  // Beside a `done:` key, another key such as `notes:` starts something else.
  return opening.level === 0 && (place === 'front' ? /^\S/ : /^[\w-]+:(\s|$)/).test(text);
}

/** Every `done:` line, heading and front-matter key, with the lines that belong to it. */
export function findDoneSections(lines: readonly PlanLine[]): DoneSection[] {
  const sections: DoneSection[] = [];
  let open: { label: Label; section: DoneSection } | undefined;
  lines.forEach((line, at) => {
    const label = openingAt(line, lines[at + 1]);
    const isUnderline = line.place === 'rule' && at - 1 === open?.section.start && lines[at - 1]?.place === 'body';
    if (open && (label || (!isUnderline && closes(line, open.label)))) {
      open.section.end = at;
      open = undefined;
    }
    if (!label) return;
    open = { label, section: { start: at, end: lines.length, rest: label.rest } };
    sections.push(open.section);
  });
  return sections;
}
