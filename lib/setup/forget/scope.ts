import fs from 'node:fs';
import path from 'node:path';
import { sessions, signals } from '@/db/schema';
import { guardDemo } from '@/lib/base/demo-guard';
import { PantryError } from '@/lib/base/errors';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { recordedProjects } from '@/lib/core/record/record';
import { readForgotten } from '@/lib/history/sessions/forgotten';
import { resolveProject } from '@/lib/history/sessions/projects';

export type ForgetTarget = { project: string } | { session: string };

/** What a target comes to. */
export interface Scope {
  /** `null` when a session is forgotten. */
  project: string | null;
  /** With their subagents. */
  sessions: Set<string>;
  /** Where they ran. */
  projects: Set<string>;
}

export function scopeOf(pantry: Pantry, target: ForgetTarget): Scope {
  const db = openIndex(pantry);
  const read = db.select({ id: sessions.id, project: sessions.project, parent: sessions.parent }).from(sessions).all();
  // A signal may be logged in a session whose transcript was never read.
  const logged = db.selectDistinct({ id: signals.session, project: signals.project }).from(signals).all();
  const project = 'project' in target ? resolveProject(pantry, target.project) : null;
  if (project !== null) guardDemo(pantry.env, { touch: project });
  const isMeant = (row: { id?: string; project?: string | null }) =>
    'session' in target ? row.id === target.session : row.project === project;

  const ids = new Set([...read, ...logged].filter(isMeant).map(({ id }) => id));
  for (const id of ids) for (const row of read) if (row.parent === id) ids.add(row.id);

  // Forgetting again finishes a run that was cut short.
  const wasForgotten = readForgotten(pantry).some(({ session, project }) => isMeant({ id: session, project }));
  const isKnown = project !== null && (fs.existsSync(project) || recordedProjects(pantry).includes(project));
  if (ids.size === 0 && !wasForgotten && !isKnown) {
    const what = 'session' in target ? `session "${target.session}"` : `project "${target.project}"`;
    throw new PantryError(
      'not-found',
      `Nothing is stored about ${what}. "pantry-signals sessions" lists what was read.`,
    );
  }
  if ('session' in target) ids.add(target.session);
  const places = [...read, ...logged].filter(({ id }) => ids.has(id)).map((row) => row.project);
  // A store synced from another system has paths that mean nothing here.
  const projects = [project, ...places]
    .filter((place) => place !== null)
    .flatMap((place) => clonesOf(pantry).of(place))
    .filter((place) => path.isAbsolute(place));
  return { project, sessions: ids, projects: new Set(projects) };
}
