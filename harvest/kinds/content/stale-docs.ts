import fs from 'node:fs';
import path from 'node:path';
import { eq, min } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Occurrence, Pattern } from '@/harvest/drafting/pattern';
import { groupBy, unique } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { statIfExists } from '@/lib/base/files/text';
import { tryGit } from '@/lib/base/git/run';
import { iso } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { sessionKey } from '@/lib/history/sessions/key';
import type { Detector, History } from '../detector';
import { type Doc, docsOf } from './docs';

const MENTIONED_PATH = /[\w@.-]+(?:\/[\w@.[\]-]+)*\.\w{1,6}\b/g;
/** Every README names these, and they change with every dependency. */
const NOT_CODE = /\.(md|mdx|rst|adoc|txt|json|ya?ml|toml|lock|sum|mod|png|svg)$/i;
/** A doc that names more files than this is a map of the project, and no single edit outdates it. */
const MAX_POINTERS = 20;
const FILES_LISTED = 8;

interface Edit {
  harness: string;
  session: string;
  /** Relative to the checkout. */
  file: string;
  at: number;
}

/** The code files that a doc names, from the project's root or from the doc's own folder. */
function pointersOf(doc: Doc): string[] {
  const named = unique(doc.text.match(MENTIONED_PATH) ?? []).filter((file) => !NOT_CODE.test(file));
  if (named.filter((file) => file.includes('/')).length > MAX_POINTERS) return [];
  return unique(
    named.flatMap((file) => [path.posix.normalize(file), path.posix.join(path.posix.dirname(doc.path), file)]),
  );
}

/** When git last saw each doc change. The first commit says nothing: a repository may start with old docs. */
async function changesInGit(
  { env }: Pantry,
  project: string,
  docs: string[],
  since: number,
): Promise<Map<string, number>> {
  const repo = { cwd: project, env };
  const options = ['--literal-pathspecs', '-c', 'core.quotePath=false'];
  const [log, diff] = await Promise.all([
    tryGit(repo, [
      ...options,
      'log',
      '--min-parents=1',
      `--since=${iso(since)}`,
      '--name-only',
      '--format=%x00%ct',
      '--',
      ...docs,
    ]),
    tryGit(repo, [...options, 'diff-index', '--name-only', 'HEAD', '--', ...docs]),
  ]).catch(() => []); // With no git, the transcripts are all there is to go by.
  const changes = new Map<string, number>();
  for (const commit of log?.stdout.split('\0').reverse() ?? []) {
    const [seconds, ...files] = commit.split('\n');
    for (const file of files) changes.set(file, Number(seconds) * 1000);
  }
  for (const file of diff?.stdout.split('\n').filter(Boolean) ?? [])
    changes.set(file, statIfExists(path.join(project, file))?.mtimeMs ?? 0);
  return changes;
}

function toPattern(doc: string, edits: readonly Edit[]): Pattern {
  const occurrences = edits.map(
    ({ harness, session, file, at }): Occurrence => ({
      source: `stale ${doc} ${sessionKey(harness, session)}`,
      harness,
      session,
      at,
      pattern: `Changed code that ${doc} points to`,
      quote: `Edited ${file}, and not ${doc}`,
    }),
  );
  const outline = [...groupBy(edits, ({ file }) => file)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, FILES_LISTED);
  return {
    occurrences,
    draft: (sightings) => ({
      title: `Bring ${doc} up to date`,
      gist: 'Bring a stale doc up to date',
      why: `${doc} points to code that each of these sessions edited, and has not changed since.`,
      // More edits make a doc no more urgent than a habit is.
      weight: Math.min(0.7, 3 / sightings.length),
      change: {
        type: 'note',
        topic: doc,
        path: doc,
        outline: outline.map(
          ([file, same]) =>
            `Check what this says about ${codeSpan(file)}, edited in ${counted(same.length, 'session')}.`,
        ),
      },
    }),
  };
}

async function staleDocsIn(pantry: Pantry, project: string, edits: readonly Edit[]): Promise<Pattern[]> {
  const editsOf = groupBy(edits, ({ file }) => file);
  const suspects = (docsOf(pantry, project) ?? []).flatMap((doc) => {
    const own = editsOf.get(doc.path) ?? [];
    const keptUp = new Set(own.map(({ session }) => session));
    const lastEdited = own.at(-1)?.at ?? 0;
    const later = pointersOf(doc)
      .flatMap((file) => editsOf.get(file) ?? [])
      .filter(({ session, at }) => at > lastEdited && !keptUp.has(session));
    return later.length > 0 ? { doc: doc.path, later } : [];
  });
  if (suspects.length === 0) return [];
  const changes = await changesInGit(
    pantry,
    project,
    suspects.map(({ doc }) => doc),
    edits[0]?.at ?? 0,
  );
  return suspects.flatMap(({ doc, later }) => {
    const unanswered = later.filter(({ at }) => at > (changes.get(doc) ?? 0));
    return unanswered.length > 0 ? toPattern(doc, unanswered) : [];
  });
}

/** Each session's first edit of each file, oldest first. Projects that are not on this machine are left out. */
function editsByProject({ db, sessions }: History): Map<string, Edit[]> {
  const present = unique([...sessions.values()].flatMap(({ project }) => project ?? [])).filter((project) =>
    fs.existsSync(project),
  );
  if (present.length === 0) return new Map();
  const { harness, session, subject, at, type } = events;
  const first = min(at).mapWith(Number);
  const edits = db
    .select({ harness, session, file: subject, at: first })
    .from(events)
    .where(eq(type, 'edit'))
    .groupBy(harness, session, subject)
    .orderBy(first)
    .all();
  const byProject = groupBy(edits, (edit) => sessions.get(sessionKey(edit.harness, edit.session))?.project);
  return new Map(
    present.flatMap((project) => (byProject.has(project) ? [[project, byProject.get(project) ?? []]] : [])),
  );
}

/** Code that a doc points to keeps changing, and the doc does not. */
export const detectStaleDocs: Detector = async (history) => {
  const patterns = [...editsByProject(history)].map(([project, edits]) => staleDocsIn(history.pantry, project, edits));
  return (await Promise.all(patterns)).flat();
};
