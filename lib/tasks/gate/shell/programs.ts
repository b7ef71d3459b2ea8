// What well-known programs do with their arguments. Any other program is taken to write nothing.

import { patchedFiles } from '@/lib/base/files/patch';
import { UNKNOWN } from '@/lib/base/shell/parse';

/** Words that come before the program's name, with those of their options that take a value. */
const PREFIXES = new Map<string, RegExp | null>([
  ...['if', 'then', 'elif', 'else', 'while', 'until', 'do', '!', '{'].map((word) => [word, null] as const),
  ...['time', 'command', 'builtin', 'exec', 'nohup', 'export'].map((word) => [word, null] as const),
  ['sudo', /^-[ug]$/],
  ['env', /^-u$/],
  ['nice', /^-n$/],
  ['timeout', /^-[ks]$/],
  ['xargs', /^-[InPLd]$/],
]);

const READERS = /^(cat|bat|head|tail|less|nl|sed|awk|grep|egrep|rg|ag|wc|diff|jq|ls|find|type|get-content)$/;

export const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export function programName(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/\.exe$/, '');
}

/** The command without what only wraps it: `sudo -u x tee f` gives `tee f`. */
export function unwrapped(words: readonly string[]): string[] {
  let start = 0;
  let valued: RegExp | null | undefined;
  for (; start < words.length; start++) {
    const word = words[start] ?? '';
    if (PREFIXES.has(programName(word))) valued = PREFIXES.get(programName(word));
    else if (valued?.test(word)) start++;
    else if (!ASSIGNMENT.test(word) && !(valued !== undefined && /^(-|\d)/.test(word))) break;
  }
  return words.slice(start);
}

/** The arguments that are neither options nor the values of those options that `valued` matches. */
export function operands(args: readonly string[], valued?: RegExp): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const before = args
    .slice(0, end)
    .filter((arg, index) => !arg.startsWith('-') && !valued?.test(args[index - 1] ?? ''));
  return [...before, ...args.slice(end + 1)].filter((arg) => arg !== '');
}

/** With no file named, an editor is fed its files by `xargs`, `find` or `$(…)`, from the folder it runs in. */
function editedInPlace(args: readonly string[], inPlace: RegExp, givesScript: RegExp): string[] {
  if (!args.some((arg) => inPlace.test(arg))) return [];
  const hasScriptOption = args.some((arg) => givesScript.test(arg) || /^--(expression|file)=/.test(arg));
  const files = operands(args, givesScript)
    .slice(hasScriptOption ? 0 : 1)
    .filter((file) => file !== UNKNOWN);
  return files.length > 0 ? files : ['.'];
}

function destination(args: readonly string[]): string[] {
  const folder = args.includes('-t') ? args[args.indexOf('-t') + 1] : undefined;
  return folder === undefined ? operands(args).slice(1).slice(-1) : [folder];
}

function writtenByFind(args: readonly string[]): string[] {
  // A `find` within a `find` is passed over, since each would copy the rest of the line.
  const exec = args.findIndex((arg, at) => /^-exec(dir)?$/.test(arg) && programName(args[at + 1] ?? '') !== 'find');
  const [program = '', ...rest] = exec === -1 ? [] : args.slice(exec + 1).filter((arg) => arg !== ';' && arg !== '+');
  const written = args.includes('-delete') ? ['{}'] : writtenBy(programName(program), rest, '');
  const start = args[0]?.startsWith('-') ? '.' : (args[0] ?? '.');
  return written.map((file) => file.replace('{}', () => start));
}

/** The files that a program creates, changes or removes. `input` is what it is given on stdin. */
export function writtenBy(program: string, args: readonly string[], input: string): string[] {
  switch (program) {
    case 'tee':
    case 'rm':
    case 'mv':
      return operands(args);
    case 'touch':
    case 'truncate':
      return operands(args, /^-[drst]$/);
    case 'cp':
    case 'ln':
      return destination(args);
    case 'dd':
      return args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []);
    case 'sed':
    case 'gsed':
      return editedInPlace(args, /^(-[nErsuz]*[iI]|--in-place)/, /^(-[nErsuz]*[ef]|--expression|--file)$/);
    case 'perl':
      return editedInPlace(args, /^-[\dalnpw]*i/, /^-[\dalnpw]*[eE]$/);
    case 'apply_patch':
      return patchedFiles([...args, input].join('\n'));
    case 'find':
      return writtenByFind(args);
    case 'set-content':
    case 'add-content':
    case 'out-file':
      return operands(args, /^-(value|encoding)$/i).slice(0, 1);
    default:
      return [];
  }
}

/** Whether the program prints what files hold, so that an error message in its output is only quoted. */
export function isReader(program: string, [subcommand = '']: readonly string[]): boolean {
  return READERS.test(program) || (program === 'git' && /^(log|show|diff|grep|blame)$/.test(subcommand));
}
