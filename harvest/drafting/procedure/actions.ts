// An episode as a list of things done, each with a key by which it is recognised in other episodes.
import path from 'node:path';
import { literal } from '@/lib/base/regex';
import { withChecksOn } from '@/lib/base/shell/hazards';
import { type Run, runsIn } from '@/lib/base/shell/runs';
import { isLookingAround } from '@/lib/base/shell/steps';
import { isSubcommand } from '@/lib/base/shell/subcommand';
import type { Episode } from '@/lib/history/episodes/episode';

/** Later than this, the agent is deep in work of its own, whatever it was asked. */
const MAX_EVENTS = 120;
const MAX_KEY_WORDS = 4;
/** A script, with the word before it. After another word, it is only a file to work on. */
const RUNS_SCRIPT = /^(?:run|exec|python[\d.]*|node|bun|tsx|ruby|bash|sh) [\w./-]+\.(?:sh|py|mjs|js|ts|rb)$/;
/** After these, the program that does the work is still to come. */
const RUNS_ANOTHER = /^(?:run|exec|python[\d.]*)$/;
const ONLY_QUIETS = /^(?:-q|--quiet|--silent|--no-pager|&?[12]?>&?(?:\/dev\/null|\d))$/;
const MESSAGE_FROM_INPUT = /^(?:-F|--file)$/;

export interface Ran extends Run {
  type: 'command';
  failed: boolean;
  /** Whether its line held nothing else, so that the line's result is its own. */
  isAlone: boolean;
}

export interface Edited {
  type: 'edit';
  /** The file, within the project. */
  key: string;
  /** The lines that went and came, if they were few. */
  change: string | null;
}

export type Action = Ran | Edited | { type: 'skill'; key: string };

/** The end of a URL's path, less its numbers: `pulls/comments`. */
function routeIn(words: readonly string[]): string {
  const url = words.find((word) => word.includes('/') && !/^["']?(?:-|[\w-]+: )/.test(word)) ?? '';
  const parts = url.replace(/["']|\?.*/g, '').split('/');
  const names = parts.filter((part) => /^[a-z][a-z._-]*$/.test(part));
  return names.slice(parts.some((part) => /^\d+$/.test(part)) ? -2 : -1).join('/');
}

/** Finer than a run's own key: `conda run -n app ruff check` is not `conda run -n app mypy`. */
function keyOf(run: Run, words: readonly string[]): string {
  const start = words.indexOf(run.key.replace(/ .*/, ''));
  const [program, ...rest] = words.slice(start);
  if (start < 0 || !program) return run.key;
  const key = [path.posix.basename(program)];
  let passesFlags = RUNS_ANOTHER.test(key[0] ?? '');
  for (const word of rest) {
    if (program === 'gh' && word.startsWith('-')) break;
    if (isSubcommand(word, key) || RUNS_SCRIPT.test(`${key.at(-1)} ${word}`)) key.push(word);
    else if (!passesFlags || !word.startsWith('-') || word === '-c' || word === '-') break;
    passesFlags = word.startsWith('-') ? passesFlags : RUNS_ANOTHER.test(word) || (passesFlags && key.length < 4);
  }
  const [, verb = ''] = key;
  if (/^(?:curl|wget)$/.test(program) || verb === 'api') return `${key.slice(0, 3).join(' ')} ${routeIn(rest)}`;
  if (program === 'git') {
    const branches = /^(?:checkout|switch)$/.test(verb) && rest.some((word) => /^-[bc]$/.test(word));
    if (branches) return 'git checkout -b';
    return key.slice(0, /^(?:worktree|stash|submodule|checkout|switch)$/.test(verb) ? 3 : 2).join(' ');
  }
  const name = key.join(' ').replace(/^(npm|pnpm|yarn|bun) run /, '$1 ');
  return name.split(' ', MAX_KEY_WORDS + 2).join(' ');
}

/** Stored commands have home paths masked, so the checkout is known by its last name. */
function relativeTo(roots: readonly string[]): (word: string) => string {
  if (roots.length === 0) return (word) => word;
  const names = roots.map((root) => literal(path.basename(root))).join('|');
  const top = new RegExp(`(?<=^|["'=])(?:~|\\w:)?(?:[/\\\\][^/\\\\"']+)*?[/\\\\](?:${names})(?:[/\\\\]|(?=$|["']))`);
  return (word) => (top.test(word) ? word.replace(top, '').replace(/^(?:""|'')?$/, '.') : word);
}

/** The command as it would be typed at the top of the checkout, with its checks on and nothing silenced. */
function plain(run: Run, relative: (word: string) => string): Run {
  let { heredocs, folder } = run;
  let words = withChecksOn(run.words.map(relative));
  if (words[0] === 'git' && words[1] === '-C') {
    folder = words[2] ?? '';
    words = words.toSpliced(1, 2);
  }
  if (/^(?:git|gh)$/.test(words[0] ?? '')) words = words.filter((word) => !ONLY_QUIETS.test(word) || words[0] === 'gh');
  const fromInput = words.findIndex((word) => MESSAGE_FROM_INPUT.test(word));
  if (words[1] === 'commit' && fromInput > 0) {
    words = [...words.slice(0, fromInput), '-m', '"<message>"'];
    heredocs = '';
  }
  folder = relative(folder);
  const isAsTyped = words.length === run.words.length && words.every((word, at) => word === run.words[at]);
  return {
    ...run,
    words,
    heredocs,
    text: isAsTyped || run.isBlock ? run.text : words.join(' '),
    folder: folder === '.' ? '' : folder,
    key: run.isBlock ? `block ${run.key}` : keyOf(run, words),
  };
}

/** `roots` are the folders that the session's project is known by. */
export function actionsIn({ events }: Episode, roots: readonly string[]): Action[] {
  const early = events.slice(0, MAX_EVENTS);
  const commands = early.filter(({ type }) => type === 'command');
  const runs = runsIn(
    commands.map(({ subject }) => subject),
    { withLookups: true },
  );
  const relative = relativeTo(roots);
  return early.flatMap((event): Action[] => {
    const { type, subject, failed, detail } = event;
    if (type === 'skill') return event.by === 'agent' ? [{ type, key: subject }] : [];
    if (type === 'edit') return /^(?:[/~]|\w:|\.\.)/.test(subject) ? [] : [{ type, key: subject, change: detail }];
    const place = commands.indexOf(event);
    const own = runs.filter(({ line }) => line === place);
    return own
      .map(
        (run): Ran => ({
          ...plain(run, relative),
          type: 'command',
          failed: failed === true,
          isAlone: own.length === 1,
        }),
      )
      .filter(({ key, text }) => !key.startsWith('git ') || !isLookingAround(text));
  });
}
