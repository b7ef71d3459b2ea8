// The commands that a checkout's CI runs, and those that succeeded in its sessions.
import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import { prepared } from '@/db/prepared';
import { expandHome } from '@/lib/base/files/names';
import { fromProgram } from '@/lib/base/shell/looking-around';
import { parseShell } from '@/lib/base/shell/parse';
import { isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { filtersOf, keepsEnd } from '@/lib/harness/hidden-errors';
import { fieldsOf } from '@/lib/harness/payload';
import { visibleSessions } from '@/lib/history/sessions/visible';
import type { Reader } from '@/lib/lessons/files/reader';

const OF_INTEREST =
  /test|spec|lint|build|install|sync|ruff|flake8|tox|jest|mocha|biome|rubocop|\b(ci|go|cargo|mvnw?)\b/;
const PASSED = `
  select harness, session, at, subject from events
  where session = :id and harness = :harness and type = 'command' and failed = 0`;

export interface Success {
  harness: string;
  session: string;
  at: number;
}

export interface KnownCommand {
  words: string[];
  /** Relative to the checkout. */
  folder: string;
  /** A file, or a session. */
  source: string | Success;
}

/** The commands of a shell text, each with its folder. A variable is left out, since it may hold a secret. */
function commandsIn(text: string, start: string, resolve: (from: string, to: string) => string) {
  let folder = start;
  return parseShell(text).flatMap(({ commands, isBlock }, place, script) => {
    const typed = commands[0] && !isBlock ? fromProgram(commands[0]) : [];
    if (typed[0] === 'cd') folder = resolve(folder, commands[0]?.words[1] ?? '~');
    const redirect = typed.findIndex((word) => /^[\d&]?>/.test(word));
    // After `;` or `||`, the exit code is another command's.
    const decides = script.slice(place, -1).every((one) => one.commands.at(-1)?.operator === '&&');
    const isAwaited = commands.at(-1)?.operator !== '&';
    // A pipe hides it too, and then the index can tell a failure only from the very end of the output.
    const filters = filtersOf(script.slice(0, place + 1));
    const isSeen = filters.length === 0 || (keepsEnd(filters) && place === script.length - 1);
    return { words: redirect < 0 ? typed : typed.slice(0, redirect), folder, decides: decides && isAwaited && isSeen };
  });
}

function stepsIn(workflow: unknown): { run: unknown; folder: unknown }[] {
  const folderOf = (part: unknown) => fieldsOf(fieldsOf(fieldsOf(part).defaults).run)['working-directory'];
  // GitHub has `jobs` with `steps`. GitLab has its jobs at the top, each with a `script`.
  return Object.values(fieldsOf(fieldsOf(workflow).jobs ?? workflow)).flatMap((job) => {
    const { steps = [], script = [] } = fieldsOf(job);
    const all = [...[steps].flat().map(fieldsOf), fieldsOf({ run: [script].flat().join('\n') })];
    return all.map((step) => ({
      run: step.run,
      folder: step['working-directory'] ?? folderOf(job) ?? folderOf(workflow),
    }));
  });
}

export function seenInCi(reader: Reader, checkout: string): KnownCommand[] {
  const workflows = reader.list(path.join(checkout, '.github/workflows')).filter((name) => /\.ya?ml$/.test(name));
  const resolve = (from: string, to: string) => path.posix.join(from, to).replace(/^\.\/?$|\/$/, '');
  return [...workflows.map((name) => `.github/workflows/${name}`), '.gitlab-ci.yml'].flatMap((source) => {
    const steps = reader.parse(path.join(checkout, source), (text) => stepsIn(parseYaml(text, { logLevel: 'error' })));
    return (steps ?? [])
      .flatMap(({ run = '', folder = '' }) => commandsIn(String(run), resolve('', String(folder)), resolve))
      .map(({ words, folder }) => ({ words, folder, source }));
  });
}

/** Nothing comes from a private project's transcripts, since the profile goes into prompts. */
export function seenInSessions(pantry: Pantry, { project }: Location): KnownCommand[] {
  if (isMarked(pantry, project, 'private')) return [];
  const passed = prepared<Success & { subject: string }>(openIndex(pantry), PASSED);
  const resolve = (from: string, to: string) =>
    to.startsWith('~') ? expandHome(to, pantry.userHome) : path.resolve(from, to);
  return visibleSessions(pantry, { project })
    .filter(({ cwd }) => !isMarked(pantry, cwd, 'private'))
    .flatMap(({ harness, id, cwd, checkout }) =>
      passed
        .all({ harness, id })
        .filter(({ subject }) => OF_INTEREST.test(subject))
        .flatMap(({ subject, ...source }) =>
          commandsIn(subject, cwd ?? project, resolve).flatMap(({ words, folder, decides }) =>
            decides ? { words, folder: path.relative(checkout ?? project, folder), source } : [],
          ),
        ),
    );
}
