import path from 'node:path';
import { type Command, EXPANSION, MAX_DEPTH, parseShell, type Script, UNKNOWN } from '@/lib/base/shell/parse';
import type { Machine } from '@/lib/harness/harness';
import { ASSIGNMENT, isReader, operands, programName, unwrapped, writtenBy } from './programs';

/** What can be told about a shell line without running it. Paths are absolute. */
export interface ShellEffects {
  writes: string[];
  /** The arguments of programs that print files. Some may not be files. */
  reads: string[];
  /** Whether every command in it only prints files. */
  onlyReads: boolean;
  /** It went past one of `LIMITS`, so it may write anywhere. */
  isTooLarge?: true;
}

interface Shell {
  /** `null` after a `cd` to somewhere unknown. */
  cwd: string | null;
  userHome: string;
  variables: ReadonlyMap<string, string | undefined>;
  depth: number;
  /** In a loop's second round or later, whose words count again. */
  isRepeat?: true;
  /** What is left of `LIMITS`. Subshells share it. */
  budget: { characters: number; words: number };
}

/** For one line, with all that it expands to: `a=$a$a` doubles with each repeat. Each part of a path is a word. */
export const LIMITS = { characters: 1_000_000, words: 20_000, depth: MAX_DEPTH };
/** No system opens a longer path, and its start tells where it lies. */
const MAX_PATH = 4096;
const INNERMOST_LIST = /\{([^{},]*,[^{}]*)\}/;
const VARIABLE = new RegExp(`${EXPANSION}(\\w*)${EXPANSION}`, 'g');
const NOT_A_FILE = /^(\/dev\/|nul$)/i;

class TooLarge extends Error {}

function spend({ budget }: Shell, characters: number, words = 0): void {
  budget.characters -= characters;
  budget.words -= words;
  if (budget.characters < 0 || budget.words < 0) throw new TooLarge();
}

function deeper({ depth }: Shell): number {
  if (depth === LIMITS.depth) throw new TooLarge();
  return depth + 1;
}

/** A range such as `{1..9}` stays, since all its names lie in one folder. */
function expandBraces(word: string, shell: Shell): string[] {
  const words: string[] = [];
  const pending = [word];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const list = INNERMOST_LIST.exec(next);
    if (!list) words.push(next);
    else
      for (const choice of (list[1] ?? '').split(',').reverse()) {
        spend(shell, next.length - list[0].length + choice.length, 1);
        pending.push(next.slice(0, list.index) + choice + next.slice(list.index + list[0].length));
      }
  }
  return words;
}

/** What the program is handed. A function's body counts as run. */
function wordsOf({ words, braced, subshell }: Command, shell: Shell): string[] {
  const body = words[0] === 'function' ? 2 : Number(subshell?.length === 0);
  return words.slice(body).flatMap((word) => (braced?.has(word) ? expandBraces(word, shell) : word));
}

/** `*` stands for what is not known. */
function expand(word: string, shell: Shell): string {
  return word.replace(VARIABLE, (_, name: string) => {
    const value = (name === 'PWD' ? shell.cwd : shell.variables.get(name)) ?? '*';
    spend(shell, value.length);
    return value;
  });
}

/** Nothing for a path whose start is not known: refusing on a guess could block a read. */
function resolve(word: string, shell: Shell): string[] {
  const expanded = expand(word, shell).replace(/^~(?=$|\/)/, () => shell.userHome);
  if (expanded === '' || NOT_A_FILE.test(expanded) || (word.startsWith(EXPANSION) && expanded.startsWith('*')))
    return [];
  const folder = path.isAbsolute(expanded) ? '' : shell.cwd;
  if (folder === null) return [];
  const file = path.resolve(folder, expanded).slice(0, MAX_PATH);
  spend(shell, folder.length, file.split(path.sep).length);
  return [file];
}

/** The script that this command hands to another shell, if it does. */
function innerScript(program: string, args: string[], input: string): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!/^(ba|z|da|k)?sh$/.test(program)) return undefined;
  const option = args.findIndex((arg) => /^-[a-z]*c$/.test(arg));
  return option === -1 ? input || undefined : args[option + 1];
}

function assign(shell: Shell, name: string, value: string): void {
  spend(shell, shell.variables.size);
  shell.variables = new Map(shell.variables).set(name, expand(value, shell));
}

function noteCommand({ outputs, input }: Command, words: string[], shell: Shell, effects: ShellEffects): void {
  const [first = '', ...args] = unwrapped(words);
  const program = programName(first);
  const resolved = (files: string[]) => files.flatMap((file) => resolve(file, shell));
  effects.writes.push(...resolved([...outputs, ...writtenBy(program, args, input)]));

  const inner = innerScript(program, args, input);
  if (inner !== undefined) {
    noteLine(expand(inner, shell), { ...shell, depth: deeper(shell) }, effects);
  } else if (program === 'cd' || program === 'pushd') {
    shell.cwd = args[0] === '-' ? null : (resolve(operands(args)[0] ?? '~', shell)[0] ?? null);
  } else if (program === '') {
    for (const [, name = '', value = ''] of words.map((word) => ASSIGNMENT.exec(word) ?? [])) {
      if (name) assign(shell, name, value);
    }
  } else if (isReader(program, args)) effects.reads.push(...resolved(operands(args)));
  else effects.onlyReads = false;
}

/** The place of the `done` that ends the loop which begins at `start`. */
function endOfLoop(commands: readonly Command[], start: number): number {
  let open = 0;
  for (let at = start + 1; at < commands.length; at++) {
    const keyword = commands[at]?.words[0];
    if (keyword === 'do') open++;
    if (keyword === 'done' && --open <= 0) return at;
  }
  return commands.length;
}

function noteCommands(commands: readonly Command[], shell: Shell, effects: ShellEffects): void {
  for (let at = 0, command = commands[0]; command; command = commands[++at]) {
    if (shell.isRepeat) spend(shell, command.typed.join('').length + command.input.length, command.typed.length);
    for (const inner of [...command.substitutions, ...(command.subshell ? [command.subshell] : [])]) {
      noteScript(inner, { ...shell, depth: deeper(shell) }, effects);
    }
    const words = wordsOf(command, shell);
    const [keyword, name = '', , ...items] = unwrapped(words);
    if (keyword !== 'for') {
      noteCommand(command, words, shell, effects);
      continue;
    }
    const body = commands.slice(at + 1, endOfLoop(commands, at));
    const loop = { ...shell, depth: deeper(shell) };
    for (const item of items.length > 0 ? items : [UNKNOWN]) {
      // A pattern's own `*` must not read as an unknown start.
      assign(loop, name, item.replace(/^\*/, './*'));
      noteCommands(body, loop, effects);
      loop.isRepeat = true;
    }
    Object.assign(shell, { cwd: loop.cwd, variables: loop.variables });
    at += body.length;
  }
}

function noteScript(script: Script, shell: Shell, effects: ShellEffects): void {
  for (const { commands } of script) noteCommands(commands, shell, effects);
}

function noteLine(line: string, shell: Shell, effects: ShellEffects): void {
  spend(shell, line.length);
  noteScript(
    parseShell(line, () => spend(shell, 0, 1)),
    shell,
    effects,
  );
}

export function shellEffects(line: string, cwd: string, { userHome, env }: Machine): ShellEffects {
  const effects: ShellEffects = { writes: [], reads: [], onlyReads: true };
  const variables = new Map(Object.entries({ HOME: userHome, TMPDIR: env.TMPDIR }));
  try {
    noteLine(line, { cwd, userHome, variables, depth: 0, budget: { ...LIMITS } }, effects);
    return effects;
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return { writes: [], reads: [], onlyReads: false, isTooLarge: true };
  }
}
