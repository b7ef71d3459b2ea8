// A project's facts. They are worked out on each read and never stored, so none outlives its source.
import path from 'node:path';
import { groupBy, unique, uniqueBy } from '@/lib/base/collections';
import type { Problem } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactAllThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import type { Location } from '@/lib/core/projects/locate';
import { Reader } from '@/lib/lessons/files/reader';
import { type Invocation, invocationOf } from './invocation';
import { type KnownCommand, type Success, seenInCi, seenInSessions } from './known-commands';
import { type Package, readPackages } from './packages';
import { FRAMEWORKS, LANGUAGES, type Purpose } from './tools';

/** What worked once may have been an experiment. */
const MIN_SESSIONS = 2;
const WHOLE_PACKAGE = /^(\.|\.\/\.\.\.|(.*\/)?(tests?|spec)|-[re] .*)$/;

export interface CommandFact {
  /** To run from the top of the checkout, with the flags that are always given. */
  command: string;
  flags: string[];
  folder: string;
  language: string | null;
  /** Its sources: the files that define or run it, and each session in which it succeeded. */
  files: string[];
  sessions: Success[];
}

export interface Profile {
  project: string;
  stack: { name: string; file: string }[];
  /** One for each language or package. None means unknown. */
  commands: Record<Purpose, CommandFact[]>;
  problems: Problem[];
}

type Seen = Invocation & { source: KnownCommand['source']; isDefinition: boolean };

function stackOf({ folder, names, manifests, managers }: Package): Profile['stack'] {
  const fact = (name: string, file: string) => ({ name, file: path.posix.join(folder, file) });
  const languages = Object.entries(LANGUAGES).flatMap(([language, tools]) =>
    tools.manifests.flatMap((file) => (names.includes(file) ? fact(language, file) : [])),
  );
  const frameworks = manifests.flatMap(({ name: file, requirements }) =>
    requirements.flatMap(([name]) => (FRAMEWORKS.test(name) ? fact(name, file) : [])),
  );
  return [...languages, ...managers, ...frameworks];
}

function definedIn({ folder, scripts, managers }: Package): KnownCommand[] {
  const runners = (file: string, command: string) =>
    file === 'package.json' && managers.length > 0
      ? managers.map(({ name }) => command.replace(/^\w+/, name))
      : [command];
  return [
    ...managers.map(({ name, file }) => ({ words: [name, 'install'], folder, source: file })),
    ...scripts.flatMap(({ command, file }) =>
      runners(file, command).map((one) => ({ words: one.split(' '), folder, source: path.posix.join(folder, file) })),
    ),
  ];
}

/** All that is known of one command, as a fact if it is enough. */
function factOf(seen: Seen[]) {
  const [first] = seen;
  const inSessions = seen.flatMap(({ source }) => (typeof source === 'string' ? [] : source));
  const sessions = uniqueBy(inSessions, ({ session }) => session);
  const files = unique(seen.flatMap(({ source }) => (typeof source === 'string' ? source : [])));
  const isProven = sessions.length >= MIN_SESSIONS;
  if (!first || (files.length === 0 && !(isProven && first.operands.every((one) => WHOLE_PACKAGE.test(one)))))
    return [];
  const { purpose, language, folder, program, operands } = first;
  // CI's flags are often for CI alone, so they count only where the sessions tell too little.
  const runs = seen.filter(({ source, isDefinition }) => !isDefinition && (typeof source === 'string') !== isProven);
  const flags = (runs[0]?.flags ?? []).filter((flag) => runs.every((run) => run.flags.includes(flag)));
  if (flags.at(-1) === '--') flags.pop();
  const line = [program, ...operands, ...flags].join(' ');
  const fact = { command: folder ? `cd ${folder} && ${line}` : line, flags, folder, language, files, sessions };
  const rank = [Number(Boolean(first.definedIn)), isProven ? sessions.length : 0, files.length, seen.length];
  return { purpose, fact, rank };
}

/** The best command of each language and folder, less those that one at the top of the checkout takes in. */
function bestOf(ranked: { fact: CommandFact; rank: number[] }[]): CommandFact[] {
  const best = ranked.toSorted((a, b) => a.rank.map((n, at) => (b.rank[at] ?? 0) - n).find(Boolean) ?? 0);
  const facts = uniqueBy(best, ({ fact }) => `${fact.language} ${fact.folder}`).map(({ fact }) => fact);
  const covers = (wider: CommandFact, { folder, language }: CommandFact) =>
    ['', folder].includes(wider.folder) && [null, language].includes(wider.language);
  return facts.filter((fact) => !facts.some((other) => other !== fact && covers(other, fact)));
}

/** Those in which redaction finds nothing. A masked command would be no command. */
async function withoutSecrets<T>(pantry: Pantry, items: T[], textOf: (item: T) => string): Promise<T[]> {
  const texts = unique(items.map(textOf));
  const clean = new Set(await redactAllThoroughly(pantry, texts));
  return items.filter((item) => clean.has(textOf(item)));
}

/** Of an excluded project nothing is known. */
export async function readProfile(pantry: Pantry, location: Location): Promise<Profile> {
  const { project, checkout } = location;
  const isExcluded = (folder: string) =>
    [project, checkout].some((top) => isMarked(pantry, path.join(top, folder), 'excluded'));
  const commands: Profile['commands'] = { install: [], test: [], lint: [], build: [] };
  if (isExcluded('')) return { project, stack: [], commands, problems: [] };
  const reader = new Reader();
  const packages = readPackages(reader, checkout).filter(({ folder }) => !isExcluded(folder));
  const read = (known: KnownCommand[], isDefinition: boolean) =>
    known.flatMap(({ words, folder, source }): Seen[] => {
      const where = packages.find((one) => one.folder === folder);
      const invocation = where && invocationOf(words, where, checkout);
      return invocation ? [{ ...invocation, source, isDefinition }] : [];
    });
  const all = [
    ...read(packages.flatMap(definedIn), true),
    ...read([...seenInCi(reader, checkout), ...seenInSessions(pantry, location)], false),
  ];
  const seen = await withoutSecrets(pantry, all, ({ folder, program, operands, flags, source }) =>
    [folder, typeof source === 'string' ? source : '', program, ...operands, ...flags].join(' '),
  );
  const same = groupBy(seen, ({ folder, program, operands }) => [folder, program, ...operands].join(' '));
  for (const [purpose, ranked] of groupBy([...same.values()].flatMap(factOf), (one) => one.purpose))
    commands[purpose] = bestOf(ranked);
  const stack = await withoutSecrets(pantry, packages.flatMap(stackOf), ({ name, file }) => `${name} ${file}`);
  return { project, stack: uniqueBy(stack, ({ name }) => name), commands, problems: reader.problems };
}
