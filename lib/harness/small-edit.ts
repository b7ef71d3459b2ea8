// The text of a small edit, such as a flag that was flipped. If it is made every time, it is a step of a skill.
import * as z from 'zod/mini';
import { ifValid } from './happenings';

/** Larger texts are not even compared, which keeps reading fast. */
const MAX_COMPARED = 2000;
const MAX_LINES = 4;
const MAX_LENGTH = 200;

/** A changed line may be a secret's value, apart from the name that redaction would know it by. */
const NAMES_A_SECRET = /passw|pwd|secret|token|credential|api.?key|private.?key/i;

const text = ifValid(z.string());
const replacement = {
  old_string: text,
  new_string: text,
  oldString: text,
  newString: text,
  old_str: text,
  new_str: text,
  oldText: text,
  newText: text,
};

/** The names under which edit tools take the text to replace and its replacement. Spread it into a schema. */
export const replacementFields = { ...replacement, edits: ifValid(z.array(z.object(replacement))) };

type Replacement = { [Name in keyof typeof replacement]?: unknown };

/** Spread into an edit. `change` has a line for each that went (`-`) or came (`+`). */
interface SmallEdit {
  change?: string;
}

function changeOf(went: string[], came: string[]): SmallEdit {
  const [before, after] = [went.map((line) => line.trim()), came.map((line) => line.trim())];
  const only = (lines: string[], others: string[]) => lines.filter((line) => line !== '' && !others.includes(line));
  const [gone, added] = [only(before, after), only(after, before)];
  const count = gone.length + added.length;
  if (count === 0 || count > MAX_LINES) return {};
  const change = [...gone.map((line) => `-${line}`), ...added.map((line) => `+${line}`)].join('\n');
  return change.length <= MAX_LENGTH ? { change } : {};
}

/** From the arguments of a tool that replaces one text with another. */
export function smallReplacement(given: Replacement & { edits?: unknown }): SmallEdit {
  const input: Replacement = Array.isArray(given.edits) && given.edits.length === 1 ? (given.edits[0] ?? {}) : given;
  const before = input.old_string ?? input.oldString ?? input.old_str ?? input.oldText;
  const after = input.new_string ?? input.newString ?? input.new_str ?? input.newText;
  if (typeof before !== 'string' || typeof after !== 'string' || before.length + after.length > MAX_COMPARED) return {};
  const edit = changeOf(before.split('\n'), after.split('\n'));
  return edit.change && !NAMES_A_SECRET.test(before + after) ? edit : {};
}

/** From a unified diff or an `apply_patch` text, if it changes one file. */
export function smallPatch(patch: unknown): SmallEdit {
  if (typeof patch !== 'string' || patch.length > MAX_COMPARED || NAMES_A_SECRET.test(patch)) return {};
  if (/^\*\*\* (?:Add|Delete) File/m.test(patch) || (patch.match(/^\*\*\* Update File/gm)?.length ?? 0) > 1) return {};
  const lines = patch.split('\n').filter((line) => !/^(?:---|\+\+\+) \S/.test(line));
  const signed = (sign: string) => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  return changeOf(signed('-'), signed('+'));
}
