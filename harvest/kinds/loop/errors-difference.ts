// What differs between a command that failed and a later one with the same purpose.
import path from 'node:path';
import { isSubcommand } from '@/lib/base/shell/subcommand';

/** Words that were swapped in front of `command`, or among its arguments. Either side may be empty. */
export interface Difference {
  place: 'before' | 'within';
  removed: string;
  added: string;
  /** The program and its subcommands, or empty if the difference holds for any. */
  command: string;
}

const MAX_PREFIX = 8;
const MAX_CHANGED_WORDS = 2;
const PLAIN = /^[\w@%+=:,./~-]+$/;
/** With any other prefix the command is only an argument, as in `pip install pytest`. */
const RUNS_THE_REST = /(?:^| )(?:run|exec|dlx|npx|bunx|uvx|-m|--)(?: |$)|^(?:\w+=\S* ?)+$/;
/** The command then passes because it does less. */
const DOES_LESS =
  /^-[kt]$|^--?(?:no-|skip|ignore|exclude|deselect|filter|only|grep|dry-run|help|version|insecure|passWith)/;

const isFlag = (word: string) => word.startsWith('-');
const operands = (words: readonly string[]) => words.filter((word) => !isFlag(word));
const isSame = (a: readonly string[], b: readonly string[]) => a.join('\n') === b.join('\n');

/** `gh pr diff` of `gh pr diff 12 --stat`. */
export function headOf(words: readonly string[]): string {
  const [program = '', ...rest] = words.slice(words.findIndex((word) => !/^\w+=/.test(word)));
  const end = rest.findIndex((word, at) => !isSubcommand(word, [program, ...rest.slice(0, at)]));
  return [program, ...(end < 0 ? rest : rest.slice(0, end)).slice(0, 3)].join(' ');
}

/** Whether an error's line has this word, whole. */
export function names(error: string, word: string): boolean {
  return (
    word !== '' && error.split(/[\s'"`‘’,()]+/).some((said) => [word, `./${word}`].includes(said.replace(/[:.]$/, '')))
  );
}

/** `python3` for `python`, `pnpm` for `npm`, or the same program by its full path. */
function isKin(program: string, prefix: readonly string[]): boolean {
  const name = path.posix.basename(program).replace(/[\d.]+$/, '');
  return path.posix.basename(prefix.join('-')).includes(name);
}

function isSwap(removed: string[], added: string[], rest: readonly string[], error: string): boolean {
  const [program = ''] = removed;
  // Another shell's `and` joins two commands, so it needs replacing and not dropping.
  if (added.length === 0) return !/^(?:and|or|not)$/.test(program);
  if (RUNS_THE_REST.test(added.join(' '))) return removed.length === 0 || names(error, program);
  if (removed.length !== 1 || added.length > MAX_CHANGED_WORDS) return false;
  return isKin(program, added) || (added.length === 1 && names(error, program) && isSubcommand(rest[0] ?? '', removed));
}

/** A wrapper that was dropped or added, or another program for the same arguments. The shortest such change is taken. */
function inFront(failing: readonly string[], passing: readonly string[], error: string): Difference | undefined {
  for (let total = 1; total <= MAX_PREFIX; total++) {
    for (let cut = 0; cut <= Math.min(total, failing.length - 1); cut++) {
      const [removed, added] = [failing.slice(0, cut), passing.slice(0, total - cut)];
      const [rest, others] = [failing.slice(cut), passing.slice(total - cut)];
      const keepsProgram = removed.length === 0 || added.length === 0;
      const isSamePurpose = keepsProgram
        ? !isFlag(rest[0] ?? '') && isSame(operands(rest).slice(0, 3), operands(others).slice(0, 3))
        : isSame(rest, others) && removed.at(-1) !== added.at(-1);
      if (!isSamePurpose || !isSwap(removed, added, rest, error)) continue;
      // A wrapper that is not installed fails before any command.
      if (added.length === 0 && names(error, removed[0] ?? '') && !names(error, rest[0] ?? ''))
        return { place: 'before', removed: removed[0] ?? '', added: '', command: '' };
      return { place: 'before', removed: removed.join(' '), added: added.join(' '), command: rest[0] ?? '' };
    }
  }
  return undefined;
}

/** Flags that were added, or a word that the error names dropped or replaced. */
function within(failing: readonly string[], passing: readonly string[], error: string): Difference | undefined {
  const removed = failing.filter((word) => !passing.includes(word));
  const added = passing.filter((word) => !failing.includes(word) && word !== '--');
  const [old, fresh] = [removed[0], added[0]];
  if (removed.length > 1 || added.length > MAX_CHANGED_WORDS || added.some((word) => DOES_LESS.test(word)))
    return undefined;
  const isFlags = [old, fresh].every((word) => word === undefined || isFlag(word));
  const isRenamed = old !== undefined && added.length === 1 && failing.indexOf(old) === passing.indexOf(fresh ?? '');
  if (!(old ? names(error, old) : fresh) || !(isFlags || isRenamed)) return undefined;
  const command = headOf(old ? failing.slice(0, failing.indexOf(old)) : failing);
  return { place: 'within', removed: removed.join(' '), added: added.join(' '), command };
}

/** Nothing if the two are the same, or serve different purposes. `error` is the line that says what went wrong. */
export function differenceOf(failing: readonly string[], passing: readonly string[], error: string) {
  const difference = (failing[0] === passing[0] && within(failing, passing, error)) || inFront(failing, passing, error);
  const changed = `${difference?.removed} ${difference?.added}`.split(' ').filter(Boolean);
  return changed.every((word) => PLAIN.test(word)) ? difference : undefined;
}
