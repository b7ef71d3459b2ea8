// The lines of the owner's instructions and docs, and edits to them.
import { unique } from '@/lib/base/collections';
import { markdownLines } from '@/lib/base/markdown/split';
import { literal } from '@/lib/base/regex';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { disk } from '@/lib/core/skills/disk';
import { findSkills } from '@/lib/core/skills/find';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { portablePath } from '@/lib/signals/proposals/targets';

export interface Statement {
  file: string;
  /** Relative to the project, or starting with `~/`. */
  path: string;
  /** From 1. */
  number: number;
  text: string;
  isCode: boolean;
  /** All the lines of its file. */
  lines: readonly string[];
}

export function statementsIn(pantry: Pantry, project: string | null, file: string): Statement[] {
  const read = markdownLines((disk.text(file) ?? '').replaceAll('\r\n', '\n'));
  const [path, lines] = [portablePath(pantry, project, file), read.map(({ text }) => text)];
  return read.map(({ text, place }, at) => ({ file, path, number: at + 1, text, isCode: place === 'code', lines }));
}

/** The rules files and the owner's own skills of one scope. A plugin's next update would undo an edit to its skills. */
export function instructionFiles(pantry: Pantry, project: string | null): string[] {
  const skills = findSkills(pantry, project).flatMap(({ file, fromPlugin }) => (fromPlugin ? [] : file));
  return [...ruleFiles(pantry, project), ...skills];
}

/** Each line that tells an agent in this project what to do, the project's own first. */
export function instructions(pantry: Pantry, project: string | null): Statement[] {
  const files = unique([project, null]).flatMap((scope) => instructionFiles(pantry, scope));
  return files.flatMap((file) => statementsIn(pantry, project, file));
}

/** Matches these words where they are no part of a longer word, flag or path. */
export function asWords(words: string): RegExp {
  return new RegExp(`(?<![\\w@./-])${literal(words)}(?![\\w/-]|[.:]\\w)`, 'g');
}

export const placeOf = ({ path, number }: Statement): string => `${path}, line ${number}`;

/** An edit of lines of one file, with as many lines around them as make its old text unique. */
export function editOf(
  changed: readonly [Statement, ...Statement[]],
  rewrite: (line: string) => string,
): ChangeOf<'edit'> {
  const [{ path, lines }] = changed;
  const numbers = changed.map(({ number }) => number);
  let [from, to] = [Math.min(...numbers) - 1, Math.max(...numbers)];
  const whole = lines.join('\n');
  while (whole.split(lines.slice(from, to).join('\n')).length > 2) [from, to] = [Math.max(0, from - 1), to + 1];
  const old = lines.slice(from, to);
  const fresh = old.map((line, at) => (numbers.includes(from + at + 1) ? rewrite(line) : line));
  return { type: 'edit', path, before: old.join('\n'), after: fresh.join('\n') };
}

/** Further apart, two lines would bring too much of the file into one diff. */
const NEARBY_LINES = 12;

/** The first of these lines, and those of its file that stand close after it. */
export function firstPassage([first, ...others]: readonly Statement[]): [Statement, ...Statement[]] | undefined {
  return (
    first && [
      first,
      ...others.filter(({ file, number }) => file === first.file && number - first.number <= NEARBY_LINES),
    ]
  );
}

const MAX_TITLE_LENGTH = 80;

/** The first of these that is short enough to be a title. Code is put in quotes. */
export function titleFrom(...choices: string[]): string {
  const titles = choices.map((text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll('`', '"'));
  return titles.find((title) => title.length <= MAX_TITLE_LENGTH && !/…|<\w+>/.test(title)) ?? titles.at(-1) ?? '';
}
