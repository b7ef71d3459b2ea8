import fs from 'node:fs';
import path from 'node:path';
import { signals } from '@/db/schema';
import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { recordedProjects } from '@/lib/core/record/record';
import { allSessions } from '@/lib/history/sessions/all';
import { readForgotten } from '@/lib/history/sessions/forgotten';
import { type ForgottenFolder, forgottenFolder } from './folder';

export type ForgetTarget = { project: string } | { session: string };

/** What a target comes to. */
export interface Scope {
  /** `null` when a session is forgotten. */
  folder: ForgottenFolder | null;
  /** The projects that go whole. */
  whole: ReadonlySet<string>;
  /** With their subagents. */
  sessions: Set<string>;
  /** Where they ran. */
  projects: Set<string>;
}

export function scopeOf(pantry: Pantry, target: ForgetTarget): Scope {
  const db = openIndex(pantry);
  const read = allSessions(db);
  // A signal may be logged in a session whose transcript was never read.
  const rows = [...read, ...db.selectDistinct({ id: signals.session, project: signals.project }).from(signals).all()];
  const known = unique([...rows.flatMap(({ project }) => project ?? []), ...recordedProjects(pantry)]);
  const folder = 'project' in target ? forgottenFolder(pantry, target.project, known) : null;
  const whole = new Set(folder?.projects);
  for (const project of whole) guardDemo(pantry.env, { touch: project });
  const isMeant = ({ id, project, cwd = null }: { id?: string; project?: string | null; cwd?: string | null }) =>
    'session' in target ? id === target.session : whole.has(project ?? '') || Boolean(folder?.covers(cwd));

  const ids = new Set(rows.filter(isMeant).map(({ id }) => id));
  for (const id of ids) for (const row of read) if (row.parent === id) ids.add(row.id);

  // Forgetting again finishes a run that was cut short.
  const wasForgotten = readForgotten(pantry).some(({ session, project }) => isMeant({ id: session, cwd: project }));
  const isKnown = [...whole].some((project) => fs.existsSync(project) || known.includes(project));
  if (ids.size === 0 && !wasForgotten && !isKnown) {
    const what = 'session' in target ? `session "${target.session}"` : `project "${target.project}"`;
    throw new PantryError(
      'not-found',
      `Nothing is stored about ${what}. "pantry-signals sessions" lists what was read.`,
    );
  }
  if ('session' in target) ids.add(target.session);
  const places = rows.flatMap(({ id, project }) => (ids.has(id) && project !== null ? project : []));
  // A store synced from another system has paths that mean nothing here.
  const projects = unique([...whole, ...places])
    .flatMap((place) => clonesOf(pantry).of(place))
    .filter((place) => path.isAbsolute(place));
  return { folder, whole, sessions: ids, projects: new Set(projects) };
}
