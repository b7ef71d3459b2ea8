import fs from 'node:fs';
import { sources } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allSessions } from '../sessions/all';
import { sessionKey } from '../sessions/key';
import { visibleSessions } from '../sessions/visible';
import { inRoot, problemsOfRoot } from './problems';
import { listRoots } from './roots';

export interface SourceSummary {
  harness: string;
  /** The harness's own name. */
  name: string;
  path: string;
  /** Named in the config, rather than the harness's own. */
  extra: boolean;
  exists: boolean;
  /** Sessions read from the files that are there now. Subagents are not counted. */
  sessions: number;
  /** Sessions that are excluded or forgotten. */
  leftOut: number;
  /** When something new was last read; `null` if nothing ever was. */
  lastReadAt: string | null;
  problems: Problem[];
}

/** Every place where transcripts are looked for, and what came of it. */
export async function listSources(pantry: Pantry): Promise<SourceSummary[]> {
  const db = openIndex(pantry);
  const visible = new Map(visibleSessions(pantry).map((session) => [sessionKey(session.harness, session.id), session]));
  const own = new Set(
    allSessions(db).flatMap(({ harness, id, parent }) => (parent === null ? sessionKey(harness, id) : [])),
  );
  return (await listRoots(pantry)).map((root) => {
    const { sessions, leftOut, readAt } = sources;
    const files = db.select({ sessions, leftOut, readAt }).from(sources).where(inRoot(root)).all();
    const stored = [...new Set(files.flatMap((file) => file.sessions))];
    const shown = stored.filter((id) => visible.get(sessionKey(root.harness.id, id))?.parent === null);
    const hidden = stored.filter(
      (id) => own.has(sessionKey(root.harness.id, id)) && !visible.has(sessionKey(root.harness.id, id)),
    );
    const skipped = files.flatMap((file) => file.leftOut.filter(({ parent }) => parent === null).map(({ id }) => id));
    return {
      harness: root.harness.id,
      name: root.harness.name,
      path: root.path,
      extra: root.extra,
      exists: fs.existsSync(root.path),
      sessions: shown.length,
      leftOut: new Set([...skipped, ...hidden]).size,
      lastReadAt: files.length === 0 ? null : iso(files.reduce((last, file) => Math.max(last, file.readAt), 0)),
      problems: problemsOfRoot(db, root),
    };
  });
}
