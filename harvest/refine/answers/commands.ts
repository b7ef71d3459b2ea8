// The commands in a model's draft: none may be hazardous, and each should have been seen.

import { unique } from '@/lib/base/collections';
import { codeSpansIn } from '@/lib/base/files/markdown';
import { isHazardous, withChecksOn } from '@/lib/base/shell/hazards';
import { type Command, parseShell, type Script } from '@/lib/base/shell/parse';
import { PROGRAMS } from '@/lib/base/shell/programs';

const SLOT = /<[a-z][\w -]*>/gi;
const FILLED = 'SLOT';
const IS_PROGRAM = new RegExp(
  `^(?:${PROGRAMS}|bunx|node|deno|git|gh|make|just|cargo|go|docker|kubectl|curl|wget|ssh|scp|nc|(?:ba|z)?sh|sudo|eval|rm|mv|chmod|[.~]?/\\S+\\.sh)$`,
);
/** A span may also be known for a command by its form: it starts a script, or has a flag. */
const LOOKS_RUN = /^(?:\.\/[^\s.]+(?:\.sh)?(?: |$)|[a-z][\w./-]* (?:.* )?--?[a-z])/;
const TOLD_TO_RUN = /\b(?:run|execute):? `([^`/][^`]*)`/gi;
/** What was run with one of these was only tried. */
const TRIAL_FLAG = /^--(?:dry-?run|check|help|what-?if|noop)\b/;
/** A file to write, or to read outside the project or among its secrets. */
const REACHES_OUT = /^(?:>|--output|[~/$]|\.\.(?:\/|$))|(?:^|\/)\.env/;
/** These only look, and any agent knows them. */
const ONLY_LOOKS =
  /^(?:cd|ls|pwd|head|tail|grep|wc|jq|sleep|git (?:status|diff|log|show)|gh (?:pr|issue|run) (?:view|list|checks|diff))(?: |$)/;
/** What follows one of these in its sentence is forbidden. In Japanese and Korean, it is what goes before. */
const FORBIDS =
  /\b(?:never|do not|don['’]t|must not|avoid|without|instead of|rather than|nunca|não use|no uses|jamais|nie(?:mals)?)\b(?! (?:forget|hesitate|fail|be afraid))|不要|禁止|никогда|^.*(?:ない|禁止|마세요)[。.]?$/i;
/** What is urged after a ban is not part of it: "Instead of waiting, run…". */
const SENTENCE_END =
  /(?:(?<=[.;!。])\s+|(?<=[,:—–])\s+(?=(?:(?:but|then|just|always|instead) )*(?:run|use|add|pass|call|try) )|\s+(?=but ))(?=(?:[^`]*`[^`]*`)*[^`]*$)/;

function simpleCommands(script: Script): Command[] {
  return script
    .flatMap(({ commands }) => commands)
    .flatMap((command) => [command, ...[command.subshell ?? [], ...command.substitutions].flatMap(simpleCommands)]);
}

/** Each simple command's words, with the files that it writes. `npm run test` and `npm test` are one command. */
function wordListsOf(line: string): string[][] {
  return simpleCommands(parseShell(line.replace(SLOT, FILLED)))
    .map(({ words, outputs }) => [
      ...words,
      ...outputs.filter((file) => file !== '/dev/null').map((file) => `>${file}`),
    ])
    .map((words) => words.filter((word, at) => at !== 1 || word !== 'run').map((word) => word.replace(/^\.\//, '')))
    .filter((words) => words.length > 0);
}

function isUnsafe(command: string): boolean {
  const words = command.split(/\s+/);
  return isHazardous(command) || withChecksOn(words).length < words.length;
}

/** Whether a draft tells an agent to run what no draft may. A sentence may name such a command to forbid it. */
export function hasHazard(commands: readonly string[], prose: readonly string[]): boolean {
  const urged = prose
    .flatMap((text) => text.split(SENTENCE_END))
    .map((sentence) => sentence.split(FORBIDS, 1)[0] ?? '');
  const bare = urged.map((sentence) => sentence.replace(/`[^`]*`/g, '…').replace(/[.,]$/, ''));
  return [...commands, ...urged.flatMap(codeSpansIn), ...bare].some(isUnsafe);
}

/** The commands, and those in the prose's code spans, that have a word which no known command of that program has. */
export function unverifiedIn(
  commands: readonly string[],
  prose: readonly string[],
  known: readonly string[],
): string[] {
  const seen = known.flatMap(wordListsOf);
  const wasSeen = ([program = '', ...rest]: string[]) =>
    seen.some(
      (words) =>
        words.includes(program) &&
        rest.every((word) => word.includes(FILLED) || words.includes(word)) &&
        words.every((word) => !TRIAL_FLAG.test(word) || rest.includes(word)),
    );
  const isHarmless = (words: string[]) =>
    ONLY_LOOKS.test(words.join(' ')) && !words.some((word) => REACHES_OUT.test(word));
  const inline = prose
    .flatMap(codeSpansIn)
    .filter((code) => LOOKS_RUN.test(code) || (code.includes(' ') && IS_PROGRAM.test(code.split(' ', 1)[0] ?? '')));
  const ordered = prose.flatMap((text) => [...text.matchAll(TOLD_TO_RUN)].map(([, code = '']) => code));
  return unique([...commands, ...inline, ...ordered]).filter(
    (line) => !wordListsOf(line).every((words) => isHarmless(words) || wasSeen(words)),
  );
}
