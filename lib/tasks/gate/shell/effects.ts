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
  /** It went past `MAX_EXPANSION`, so it may write anywhere. */
  isTooLarge?: true;
}

interface Shell {
  /** `null` after a `cd` to somewhere unknown. */
  cwd: string | null;
  userHome: string;
  variables: ReadonlyMap<string, string | undefined>;
  depth: number;
  /** What is left of `MAX_EXPANSION`. Subshells share it. */
  budget: { left: number };
}

/** The characters that variables and folders may add to one line. `a=$a$a` doubles with each repeat. */
export const MAX_EXPANSION = 1_000_000;
/** No system opens a longer path, and its start tells where it lies. */
const MAX_PATH = 4096;
const MAX_NESTED_SHELLS = 4;
const VARIABLE = new RegExp(`${EXPANSION}(\\w*)${EXPANSION}`, 'g');
const NOT_A_FILE = /^(\/dev\/|nul$)/i;

function affords({ budget }: Shell, cost: number): boolean {
  budget.left -= cost;
  return budget.left >= 0;
}

/** `*` stands for what is not known. */
function expand(word: string, shell: Shell): string {
  return word.replace(VARIABLE, (_, name: string) => {
    const value = (name === 'PWD' ? shell.cwd : shell.variables.get(name)) ?? '*';
    return affords(shell, value.length) ? value : '*';
  });
}

/** Nothing for a path whose start is not known: refusing on a guess could block a read. */
function resolve(word: string, shell: Shell): string[] {
  const expanded = expand(word, shell).replace(/^~(?=$|\/)/, () => shell.userHome);
  if (expanded === '' || NOT_A_FILE.test(expanded) || (word.startsWith(EXPANSION) && expanded.startsWith('*')))
    return [];
  const folder = path.isAbsolute(expanded) ? '' : shell.cwd;
  return folder !== null && affords(shell, folder.length) ? [path.resolve(folder, expanded).slice(0, MAX_PATH)] : [];
}

/** The script that this command hands to another shell, if it does. */
function innerScript(program: string, args: string[], input: string): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!/^(ba|z|da|k)?sh$/.test(program)) return undefined;
  const option = args.findIndex((arg) => /^-[a-z]*c$/.test(arg));
  return option === -1 ? input || undefined : args[option + 1];
}

function assign(shell: Shell, name: string, value: string): void {
  if (!affords(shell, shell.variables.size)) return;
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
  for (const command of script.flatMap(({ commands }) => commands)) {
    for (const inner of [...command.substitutions, command.subshell ?? []]) noteScript(inner, { ...shell }, effects);
    noteCommand(command, shell, effects);
  }
}

export function shellEffects(line: string, cwd: string, { userHome, env }: Machine): ShellEffects {
  const effects: ShellEffects = { writes: [], reads: [], onlyReads: true };
  const variables = new Map(Object.entries({ HOME: userHome, TMPDIR: env.TMPDIR }));
  const budget = { left: MAX_EXPANSION };
  noteScript(parseShell(line), { cwd, userHome, variables, depth: 0, budget }, effects);
  return budget.left < 0 ? { writes: [], reads: [], onlyReads: false, isTooLarge: true } : effects;
}
