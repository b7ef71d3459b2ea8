// Whether a command installs, tests, lints or builds a whole package, as the checkout is now.
import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import type { Package } from './packages';
import { LANGUAGES, LOCK_FILES, PURPOSES, type Purpose, RECIPE_FILES } from './tools';

/** With a quote, variable or mask in it, a command would not run the same for someone else. */
const PLAIN_WORD = /^[\w@.,:=+-][\w@./,:=+-]*$/;
const TAKES_A_VALUE = /^(-[rcej]|--(config|timeout|extra|group|features|target))$/;
const NAMES_A_FILE = /^(-[rc]|--config)$/;
/** These pick out a part, run nothing, never end or change files. */
const NOT_THE_CHECK =
  /^(-[ghkF]|--?(filter|run=.*|help|version|co|collect-only|list|no-run|lf|changed|dry-run|watch\w*|fix|write|update\w*|global|prefix|shard|grep|test-?name-?pattern)(=.*)?)$/i;

export interface Invocation {
  purpose: Purpose;
  /** `null` for a recipe, which stands for all of them. */
  language: string | null;
  folder: string;
  /** Without flags and operands: `uv run pytest`. */
  program: string;
  operands: string[];
  flags: string[];
  /** The file that defines it, if it is a script. */
  definedIn?: string;
}

/** The script that a command calls, whether or not there is one. `bun test` is Bun's own runner, and calls none. */
export function scriptCalled(text: string) {
  const [typed, runner = '', name = ''] =
    /^(?!bun (?:test|build))(npm|pnpm|yarn|bun|make|just|task)(?: run)? (test|lint|build)(?= |$)/.exec(text) ?? [];
  const purpose = PURPOSES.find((one) => one === name);
  return typed && purpose ? { typed, runner, purpose } : null;
}

function allows({ managers }: Package, runner: string): boolean {
  const isManager = Object.values(LOCK_FILES).includes(runner);
  return !isManager || managers.length === 0 || managers.some(({ name }) => name === runner);
}

function programOf(text: string, where: Package) {
  if (!allows(where, text.split(' ', 1)[0] ?? '')) return null;
  const called = scriptCalled(text);
  if (called) {
    const { typed, runner, purpose } = called;
    const script = where.scripts.find(
      ({ name, file }) => name === purpose && (RECIPE_FILES[runner] ?? /^package\.json$/).test(file),
    );
    // `npm init` writes a test script that only fails.
    if (!script || /^(echo|exit)\b[^&|;]*(&& exit \d)?$/.test(script.does)) return null;
    const language = runner in RECIPE_FILES ? null : 'JavaScript';
    const run = language && (runner === 'bun' || (runner === 'npm' && purpose !== 'test')) ? ' run' : '';
    const definedIn = path.posix.join(where.folder, script.file);
    return { typed, purpose, language, program: `${runner}${run} ${purpose}`, definedIn };
  }
  for (const [language, tools] of Object.entries(LANGUAGES)) {
    if (!tools.manifests.some((name) => where.names.includes(name))) continue;
    for (const purpose of PURPOSES) {
      const typed = tools[purpose]?.exec(text)?.[0];
      if (typed && `${text} `.startsWith(`${typed} `)) return { typed, purpose, language, program: typed };
    }
  }
  return null;
}

export function invocationOf(words: readonly string[], where: Package, checkout: string): Invocation | null {
  const found = programOf(words.join(' '), where);
  if (!found || !words.every((word) => PLAIN_WORD.test(word))) return null;
  const { typed, ...program } = found;
  const stat = (name: string) => orElse(null, () => statIfExists(path.join(checkout, where.folder, name)));
  if (words[0]?.includes('/') && !stat(words[0])) return null;
  const rest = words.slice(typed.split(' ').length);
  const [flags, operands]: [string[], string[]] = [[], []];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (NOT_THE_CHECK.test(word) || (NAMES_A_FILE.test(word) && !stat(rest[0] ?? ''))) return null;
    if (word.startsWith('-')) flags.push(TAKES_A_VALUE.test(word) ? `${word} ${rest.shift() ?? ''}`.trim() : word);
    else if (found.definedIn || found.purpose === 'install') return null;
    else if (!stat(word.replace(/\.\.\.$/, ''))?.isDirectory()) return null;
    else operands.push(word.endsWith('...') ? word : word.replace(/^\.\/(?=.)|\/$/g, ''));
  }
  // What pip installs is part of the command, and no flag that may be left out.
  const isWhat = (flag: string) => /^-[re] /.test(flag) && found.purpose === 'install';
  const [what, how] = [flags.filter(isWhat), flags.filter((flag) => !isWhat(flag))];
  return { ...program, folder: where.folder, operands: [...what, ...operands], flags: how };
}
