// The whole commands that did a turn's work, each with the folder that it ran in.
import path from 'node:path';
import { fromProgram, isPiped, workerOf } from './looking-around';
import { type Command, parseShell, type Script, type Statement } from './parse';

/** Stands where the middle of a stored text was left out. */
export const CLIPPED = '\n[…]\n';
/** The agent runs these whatever it was asked, so they belong in no skill. */
const HOUSEKEEPING = /^(?:mkdir|touch|export)$/;
const SHOWS_OUTPUT = /^(?:head|tail|grep|cat|tee)$/;
const SILENCES = /^2>(?:&1|\/dev\/null)$/;
const MAX_KEY_WORDS = 4;

export interface Run extends Omit<Statement, 'commands'> {
  /** The words and pipes of `text`, as typed. */
  words: string[];
  /** Without flags and the arguments that vary: `gh pr create`, `./scripts/deploy.sh staging`. */
  key: string;
  /** Where a `cd` had led, or empty. */
  folder: string;
  inSubshell: boolean;
}

function keyOf(command: Command): string {
  const [program = '', ...rest] = fromProgram(command);
  const end = rest.findIndex((word) => !/^(?:[a-z][a-z:_-]*|[\w./-]+\.(?:sh|py|mjs))$/.test(word));
  return [program, ...(end < 0 ? rest : rest.slice(0, end))].slice(0, MAX_KEY_WORDS).join(' ');
}

/** Without what the agent adds to read the output, and with a slot for a message that it wrote out in full. */
function wordsOf(commands: Command[]): { words: string[]; isAsTyped: boolean } {
  const typed = commands.flatMap((command) => [...command.typed, ...(isPiped(command) ? [command.operator] : [])]);
  const last = Math.max(
    0,
    commands.findLastIndex(({ words }) => !SHOWS_OUTPUT.test(words[0] ?? '')),
  );
  const words = commands
    .slice(0, last + 1)
    .flatMap((command, at) =>
      at < last ? [...command.typed, command.operator] : command.typed.filter((word) => !SILENCES.test(word)),
    )
    .map((word) => (word.startsWith('"$(cat <<') ? '"<message>"' : word));
  return { words, isAsTyped: words.join(' ') === typed.join(' ') };
}

/** A later command needs the variable, as in `tag=$(git describe)`. */
function variableSetBy({ commands: [first, ...others] }: Statement): string | undefined {
  return first && others.length === 0 && fromProgram(first).length === 0
    ? /^\w+=/.exec(first.typed[0] ?? '')?.[0]
    : undefined;
}

function runOf(statement: Statement): Omit<Run, 'folder' | 'inSubshell'> | undefined {
  const { commands, heredocs, isBlock, text } = statement;
  const worker = workerOf(statement);
  const key = worker ? keyOf(worker) : variableSetBy(statement);
  if (!key || HOUSEKEEPING.test(key.split(' ', 1)[0] ?? '')) return undefined;
  const { words, isAsTyped } = wordsOf(commands);
  const background = commands.at(-1)?.operator === '&' ? ['&'] : [];
  const kept = isBlock || (isAsTyped && text.includes('\n')) ? [text] : words;
  return { key, heredocs, isBlock, text: [...kept, ...background].join(' '), words: [...words, ...background] };
}

function runsOf(script: Script, place: Pick<Run, 'folder' | 'inSubshell'>): Run[] {
  return script.flatMap((statement) => {
    const [first] = statement.isBlock ? [] : statement.commands;
    if (first?.subshell && wordsOf(statement.commands).words.length === 1) {
      return runsOf(first.subshell, { ...place, inSubshell: true });
    }
    const [program, target] = first?.typed ?? [];
    if (target && (program === 'cd' || program === 'pushd')) {
      const isAbsolute = !place.folder || /^["']?(?:[/~$]|\w:)/.test(target);
      place.folder = isAbsolute ? target : path.posix.join(place.folder, target);
    }
    const run = runOf(statement);
    return run ? { ...run, ...place } : [];
  });
}

/** The commands in a turn's shell lines that do some work. A line that only changes folder holds for those after it. */
export function runsIn(lines: readonly string[]): Run[] {
  let lasting = '';
  return lines.flatMap((line) => {
    // Of a clipped line, only the commands that end before the cut are whole.
    const [head = '', tail] = line.split(CLIPPED, 2);
    const script = parseShell(head).slice(0, tail === undefined ? undefined : -1);
    const place = { folder: lasting, inSubshell: false };
    const runs = runsOf(script, place);
    if (script.length === 1) lasting = place.folder;
    return runs;
  });
}
