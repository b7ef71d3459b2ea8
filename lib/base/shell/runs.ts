// The whole commands that did a turn's work, each with the folder that it ran in.
import path from 'node:path';
import { fromProgram, isPiped, workerOf } from './looking-around';
import { type Command, parseShell, type Script, type Statement } from './parse';
import { isSubcommand } from './subcommand';

/** Stands where the middle of a stored text was left out. */
export const CLIPPED = '\n[…]\n';
/** The agent runs these whatever it was asked, so they belong in no skill. */
const HOUSEKEEPING = /^(?:mkdir|touch|export)$/;
const SHOWS_OUTPUT = /^(?:head|tail|grep|cat|tee)$/;
const SILENCES = /^2>(?:&1|\/dev\/null)$/;
/** These only read, but from somewhere that an agent must know of. */
const LOOKUP = /^(?:gh \w+ (?:view|list|diff)|docker logs)\b/;
/** A message in quotation marks, which a cut may fall in. */
const OPEN_MESSAGE = /^"(?:\$\(cat <<|[^"]*$)/;
const MAX_KEY_WORDS = 4;

export interface Run extends Omit<Statement, 'commands'> {
  /** The words and pipes of `text`, as typed. */
  words: string[];
  /** Without flags and the arguments that vary: `gh pr create`, `./scripts/deploy.sh staging`. */
  key: string;
  /** Where a `cd` had led, or empty. */
  folder: string;
  inSubshell: boolean;
  /** All that was typed for it, messages included. */
  source: string;
  /** The place of its shell line among those given. */
  line: number;
}

type Place = Pick<Run, 'folder' | 'inSubshell' | 'line'>;

function keyOf(command: Command): string {
  const [program = '', ...rest] = fromProgram(command);
  const end = rest.findIndex(
    (word, at) => !isSubcommand(word, [program, ...rest.slice(0, at)]) && !/^[\w./-]+\.(?:sh|py|mjs)$/.test(word),
  );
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
    .map((word) => (OPEN_MESSAGE.test(word) ? '"<message>"' : word));
  return { words, isAsTyped: words.join(' ') === typed.join(' ') };
}

/** A later command needs the variable, as in `tag=$(git describe)`. */
function variableSetBy({ commands: [first, ...others] }: Statement): string | undefined {
  return first && others.length === 0 && fromProgram(first).length === 0
    ? /^\w+=/.exec(first.typed[0] ?? '')?.[0]
    : undefined;
}

function runOf(statement: Statement, withLookups: boolean): Omit<Run, keyof Place> | undefined {
  const { commands, heredocs, isBlock, text } = statement;
  const worker = workerOf(statement) ?? commands.find((command) => withLookups && LOOKUP.test(keyOf(command)));
  const key = worker ? keyOf(worker) : variableSetBy(statement);
  if (!key || HOUSEKEEPING.test(key.split(' ', 1)[0] ?? '')) return undefined;
  const { words, isAsTyped } = wordsOf(commands);
  const background = commands.at(-1)?.operator === '&' ? ['&'] : [];
  const kept = isBlock || (isAsTyped && text.includes('\n')) ? [text] : words;
  const source = text + heredocs;
  return { key, heredocs, isBlock, source, text: [...kept, ...background].join(' '), words: [...words, ...background] };
}

function runsOf(script: Script, place: Place, withLookups: boolean): Run[] {
  return script.flatMap((statement) => {
    const [first] = statement.isBlock ? [] : statement.commands;
    if (first?.subshell && wordsOf(statement.commands).words.length === 1) {
      return runsOf(first.subshell, { ...place, inSubshell: true }, withLookups);
    }
    const [program, target] = first?.typed ?? [];
    if (target && (program === 'cd' || program === 'pushd')) {
      const isAbsolute = !place.folder || /^["']?(?:[/~$]|\w:)/.test(target);
      place.folder = isAbsolute ? target : path.posix.join(place.folder, target);
    }
    const run = runOf(statement, withLookups);
    return run ? { ...run, ...place } : [];
  });
}

/** The commands in a turn's shell lines that do some work. A line that only changes folder holds for those after it. */
export function runsIn(lines: readonly string[], { withLookups = false } = {}): Run[] {
  let lasting = '';
  return lines.flatMap((text, line) => {
    // Of a clipped line, only the commands that end before the cut are whole, and one that lost just its message.
    const [head = '', tail] = text.split(CLIPPED, 2);
    const script = parseShell(head);
    const last = script.at(-1);
    if (tail !== undefined && (last?.isBlock || !OPEN_MESSAGE.test(last?.commands.at(-1)?.typed.at(-1) ?? '')))
      script.pop();
    const place = { folder: lasting, inSubshell: false, line };
    const runs = runsOf(script, place, withLookups);
    if (script.length === 1) lasting = place.folder;
    return runs;
  });
}
