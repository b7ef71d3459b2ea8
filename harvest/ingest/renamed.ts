// A checkout that was renamed before any harvest met it left nothing at its old path. It is known by its commits: they
// hold the files that sessions at the old path edited, and date from then, when none ran at the new one.
import fs from 'node:fs';
import type { Db } from '@/db/connection';
import { groupBy } from '@/lib/base/collections';
import { isInside, isLocalPath } from '@/lib/base/files/names';
import { gitSync } from '@/lib/base/git/sync';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Session } from '@/lib/history/sessions/all';
import type { Repositories } from './repositories';

const COMMIT_DELAY_MS = 2 * DAY;
const MAX_COMMITS = 500;
const MIN_FILES = 2;
/** Files at the top, such as README.md, are in every repository. */
const EDITED = `SELECT DISTINCT subject FROM events
  WHERE type = 'edit' AND subject GLOB '[^/~]*/*' AND session IN (SELECT value FROM json_each(?))`;

function commitsUntil({ env }: Pantry, cwd: string, until: number): { at: number; files: string[] }[] {
  const limits = [`--max-count=${MAX_COMMITS}`, `--until=${iso(until)}`];
  const args = ['-c', 'core.quotePath=off', 'log', '--branches', ...limits, '--format=%x00%at', '--name-only'];
  return (gitSync({ cwd, env }, args) ?? '').split('\0').map((commit) => {
    const [seconds, ...files] = commit.split('\n');
    return { at: Number(seconds) * 1000, files };
  });
}

/** Joins each folder that is gone to the one newly met repository that it became. */
export function joinRenamed(pantry: Pantry, db: Db, repositories: Repositories, sessions: readonly Session[]): void {
  const projects = [...groupBy(sessions, ({ project }) => project ?? '')].map(([folder, own]) => ({
    folder,
    ids: own.map(({ id }) => id),
    from: own.reduce((time, { startedAt }) => Math.min(time, startedAt), Infinity),
    until: own.reduce((time, { lastAt }) => Math.max(time, lastAt), 0),
  }));
  const met = projects.filter(({ folder }) => repositories.isNew(folder));
  if (met.length === 0) return;
  const gone = projects.filter(
    ({ folder }) => isLocalPath(folder) && !repositories.clones.get(folder) && !fs.existsSync(folder),
  );
  const commits = new Map<string, ReturnType<typeof commitsUntil>>();
  const editedIn = db.$client.prepare<[string], string>(EDITED).pluck();

  for (const old of gone) {
    const edited = editedIn.all(JSON.stringify(old.ids));
    const [successor, another] = met.filter(({ folder, from }) => {
      if (edited.length < MIN_FILES || from < old.until) return false;
      const earlier = commits.get(folder) ?? commitsUntil(pantry, folder, from);
      commits.set(folder, earlier);
      const then = earlier.filter(({ at }) => at >= old.from && at <= old.until + COMMIT_DELAY_MS);
      const committed = new Set(then.flatMap(({ files }) => files));
      return edited.filter((file) => committed.has(file)).length >= Math.max(MIN_FILES, edited.length / 2);
    });
    if (!successor || another) continue;
    for (const { folder } of gone) if (isInside(old.folder, folder)) repositories.meetOldPath(folder, successor.folder);
  }
}
