// Statements that name a file or folder by a path that git has since seen renamed.
import fs from 'node:fs';
import path from 'node:path';
import { prepared } from '@/db/prepared';
import type { Pattern } from '@/harvest/drafting/pattern';
import { groupBy, unique, uniqueBy } from '@/lib/base/collections';
import { tryGit } from '@/lib/base/git/run';
import { counted } from '@/lib/base/wording/counts';
import { sessionKey } from '@/lib/history/sessions/key';
import type { History } from './detector';
import { asWords, editOf, firstPassage, placeOf, type Statement, statementsIn, titleFrom } from './statements';

const PATH = /(?<![\w@./:~-])[\w@.-]+(?:\/[\w@.[\]-]*[\w\]])+/g;
/** A line that tells of the past is still true. */
const OF_THE_PAST = /\b(?:was|were|moved|renamed|formerly|previously|used to|old|legacy|\d{4}-\d\d-\d\d)\b|#\d+|→|->/i;
const MAX_PATHS = 300;
const USES = `
  select id, harness, session, at from events
  where type in ('edit', 'command') and at >= :since and instr(subject, :to) > 0 order by at, seq`;

interface Move {
  from: string;
  to: string;
  at: number;
}

/** Where each of these paths went, if it went to one place that is still there. */
async function movesOf({ pantry }: History, project: string, gone: readonly string[]): Promise<Move[]> {
  const options = ['--full-diff', '--find-renames', '--diff-filter=R', '--name-status', '--relative', '--format=%at'];
  const args = ['--literal-pathspecs', '-c', 'core.quotePath=false', 'log', ...options, '--', ...gone];
  // With no git, nothing shows that a path was ever there.
  const log = await tryGit({ cwd: project, env: pantry.env }, args).catch(() => null);
  let at = 0;
  const moves = (log?.stdout.split('\n') ?? []).flatMap((line) => {
    const [first, old, fresh] = line.split('\t');
    if (!old || !fresh) at = Number(first) * 1000 || at;
    return gone.flatMap((from) => {
      const rest = `${old}/`.startsWith(`${from}/`) ? old?.slice(from.length) : undefined;
      if (rest === undefined || fresh === undefined) return [];
      return { from, to: fresh.endsWith(rest) ? fresh.slice(0, fresh.length - rest.length) : '', at };
    });
  });
  return [...groupBy(moves, ({ from }) => from).values()].flatMap(([move, ...others]) =>
    move?.to && others.every(({ to }) => to === move.to) && fs.existsSync(path.join(project, move.to)) ? move : [],
  );
}

function toPattern({ db, sessions }: History, project: string, move: Move, naming: readonly Statement[]): Pattern[] {
  const { from, to, at: since } = move;
  const passage = firstPassage(naming);
  if (!passage) return [];
  const [line] = passage;
  const uses = prepared<{ id: string; harness: string; session: string; at: number }>(db, USES)
    .all({ since, to })
    .filter(({ harness, session }) => sessions.get(sessionKey(harness, session))?.project === project);
  const occurrences = uniqueBy(uses, ({ session }) => session).map(({ harness, session, at }) => ({
    // The same in every release, so that a verdict on this file stays with it.
    source: `stale ${line.path} ${sessionKey(harness, session)}`,
    harness,
    session,
    at,
    pattern: `Worked on a file that ${line.path} has in the wrong place`,
    quote: `Worked on ${to}, which ${line.path} still calls ${from}`,
  }));
  const gist = 'Correct a path that has moved';
  const draft: Pattern['draft'] = (sightings) => ({
    title: titleFrom(
      `Fix ${line.path}: \`${from}\` is now \`${to}\``,
      `Fix the path of \`${path.basename(to)}\` in ${line.path}`,
      `Fix a moved path in ${line.path}`,
      gist,
    ),
    gist,
    why: `${placeOf(line)} names ${from}, which git saw renamed to ${to}. ${counted(sightings.length, 'session')} worked there since.`,
    // More work on a file makes its path no more urgent than a habit is.
    weight: Math.min(1, 4 / sightings.length),
    change: editOf(passage, (text) => text.replace(asWords(from), () => to)),
  });
  return [{ occurrences, draft }];
}

/** For each of a project's files, the moved path that most sessions have worked on. */
async function movedPathsIn(history: History, project: string, files: readonly string[]): Promise<Pattern[]> {
  const exists = (line: Statement, name: string) =>
    [project, path.dirname(line.file)].some((folder) => fs.existsSync(path.join(folder, name)));
  const dead = files
    .flatMap((file) => statementsIn(history.pantry, project, file))
    .filter(({ text }) => text.includes('/') && !OF_THE_PAST.test(text))
    .flatMap((line) => unique(line.text.match(PATH) ?? []).map((name) => ({ line, name })))
    .filter(({ line, name }) => !name.startsWith('..') && !exists(line, name));
  // "and/or" is no path. One that starts in a folder which exists most likely is.
  const isLikely = (name: string) => Number(fs.existsSync(path.join(project, name.split('/', 1)[0] ?? '')));
  const gone = unique(dead.map(({ name }) => name)).sort((a, b) => isLikely(b) - isLikely(a));
  const moves = gone.length > 0 ? await movesOf(history, project, gone.slice(0, MAX_PATHS)) : [];
  return [...groupBy(dead, ({ line }) => line.file).values()].flatMap((inFile) => {
    const linesOf = ({ from, to }: Move) =>
      inFile.flatMap(({ line, name }) => (name === from && !asWords(to).test(line.text) ? line : []));
    const patterns = moves.flatMap((move) => toPattern(history, project, move, linesOf(move)));
    return patterns.sort((a, b) => b.occurrences.length - a.occurrences.length).slice(0, 1);
  });
}

/** The projects on this machine in which there were sessions. */
export function projectsOf({ sessions }: History): string[] {
  return unique([...sessions.values()].flatMap(({ project }) => project ?? [])).filter((one) => fs.existsSync(one));
}

export async function detectMovedPaths(history: History, filesOf: (project: string) => string[]): Promise<Pattern[]> {
  const patterns: Pattern[] = [];
  for (const project of projectsOf(history)) patterns.push(...(await movedPathsIn(history, project, filesOf(project))));
  return patterns;
}
