import fs from 'node:fs';
import { and, desc, eq, ne, sql } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { sources } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { FORMAT_SAMPLE } from '@/lib/harness/store';
import type { Root } from './roots';

export const inRoot = ({ harness, path }: Root) => and(eq(sources.harness, harness.id), eq(sources.root, path));

function formatChange(db: Db, root: Root): Problem[] {
  const newest = db
    .select({ yielded: sources.yielded })
    .from(sources)
    .where(and(inRoot(root), ne(sources.yielded, 'none-expected')))
    .orderBy(desc(sql`rowid`))
    .limit(FORMAT_SAMPLE)
    .all();
  if (newest.length === 0 || newest.some(({ yielded }) => yielded === 'prompts')) return [];
  const files = newest.length < FORMAT_SAMPLE ? 'Its files' : 'Its newest files';
  const reason = `${files} parse but hold no prompts. This is likely a format change in ${root.harness.name}; look for an update of pantry-signals.`;
  return [{ path: root.path, reason }];
}

/** What is still wrong in a store, as of the last harvest. */
export function problemsOfRoot(db: Db, root: Root): Problem[] {
  if (root.extra && !fs.existsSync(root.path)) {
    return [{ path: root.path, reason: 'This folder is in the config\'s "roots" but does not exist.' }];
  }
  const faulty = db
    .select({ path: sources.path, problems: sources.problems })
    .from(sources)
    .where(and(inRoot(root), ne(sources.problems, [])))
    .orderBy(sources.path)
    .all();
  const ofFiles = faulty.flatMap(({ path, problems }) => problems.map((problem) => ({ path, ...problem })));
  return [...ofFiles, ...formatChange(db, root)];
}
