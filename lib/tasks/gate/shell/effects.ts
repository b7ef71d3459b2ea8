import path from 'node:path';
import { type Command, EXPANSION, parseShell, type Script, UNKNOWN } from '@/lib/base/shell/parse';
import type { Machine } from '@/lib/harness/harness';
import { ASSIGNMENT, isReader, operands, programName, unwrapped, writtenBy } from './programs';

/** What can be told about a shell line without running it. Paths are absolute. */
export interface ShellEffects {
  writes: string[];
  /** The arguments of programs that print files. Some may not be files. */
  reads: string[];
  /** Whether every command in it only prints files. */
  onlyReads: boolean;
}

interface Shell {
  /** `null` after a `cd` to somewhere unknown. */
  cwd: string | null;
  userHome: string;
  variables: ReadonlyMap<string, string | undefined>;
  depth: number;
}

const MAX_NESTED_SHELLS = 4;
const VARIABLE = new RegExp(`${EXPANSION}(\\w*)${EXPANSION}`, 'g');
const NOT_A_FILE = /^(\/dev\/|nul$)/i;

/** `*` stands for what is not known. */
function expand(word: string, { cwd, variables }: Shell): string {
  return word.replace(VARIABLE, (_, name: string) => (name === 'PWD' ? cwd : variables.get(name)) ?? '*');
}

/** Nothing for a path whose start is not known: refusing on a guess could block a read. */
function resolve(word: string, shell: Shell): string[] {
  const expanded = expand(word, shell).replace(/^~(?=$|\/)/, () => shell.userHome);
  if (expanded === '' || NOT_A_FILE.test(expanded) || (word.startsWith(EXPANSION) && expanded.startsWith('*')))
    return [];
  if (path.isAbsolute(expanded)) return [path.resolve(expanded)];
  return shell.cwd === null ? [] : [path.resolve(shell.cwd, expanded)];
}

/** The script that this command hands to another shell, if it does. */
function innerScript(program: string, args: string[], input: string): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!/^(ba|z|da|k)?sh$/.test(program)) return undefined;
  const option = args.findIndex((arg) => /^-[a-z]*c$/.test(arg));
  return option === -1 ? input || undefined : args[option + 1];
}

function assign(shell: Shell, name: string, value: string): void {
  shell.variables = new Map(shell.variables).set(name, expand(value, shell));
}

function noteCommand({ words, outputs, input }: Command, shell: Shell, effects: ShellEffects): void {
  const [first = '', ...args] = unwrapped(words);
  const program = programName(first);
  const resolved = (files: string[]) => files.flatMap((file) => resolve(file, shell));
  effects.writes.push(...resolved([...outputs, ...writtenBy(program, args, input)]));

  const inner = innerScript(program, args, input);
  if (inner !== undefined && shell.depth < MAX_NESTED_SHELLS) {
    noteScript(parseShell(expand(inner, shell)), { ...shell, depth: shell.depth + 1 }, effects);
  } else if (program === 'cd' || program === 'pushd') {
    shell.cwd = args[0] === '-' ? null : (resolve(operands(args)[0] ?? '~', shell)[0] ?? null);
  } else if (program === '') {
    for (const [, name = '', value = ''] of words.map((word) => ASSIGNMENT.exec(word) ?? [])) {
      if (name) assign(shell, name, value);
    }
  } else if (program === 'for') {
    // The first item stands for all. A pattern's own `*` must not read as an unknown start.
    const [name = '', , item = UNKNOWN] = args;
    assign(shell, name, item.replace(/^\*/, './*'));
  } else if (isReader(program, args)) effects.reads.push(...resolved(operands(args)));
  else effects.onlyReads = false;
}

function noteScript(script: Script, shell: Shell, effects: ShellEffects): void {
  for (const step of script) {
    if (Array.isArray(step)) noteScript(step, { ...shell }, effects);
    else noteCommand(step, shell, effects);
  }
}

export function shellEffects(line: string, cwd: string, { userHome, env }: Machine): ShellEffects {
  const effects: ShellEffects = { writes: [], reads: [], onlyReads: true };
  const variables = new Map(Object.entries({ HOME: userHome, TMPDIR: env.TMPDIR }));
  noteScript(parseShell(line), { cwd, userHome, variables, depth: 0 }, effects);
  return effects;
}
