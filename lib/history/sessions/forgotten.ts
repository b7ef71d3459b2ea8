import path from 'node:path';
import * as z from 'zod/mini';
import { PantryError } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { remembering } from '@/lib/base/remember';
import { iso } from '@/lib/base/time';
import { markedFolder } from '@/lib/core/config/marked-folders';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

const FILE = 'forgotten.jsonl';
const forgottenSchema = z.object({
  session: z.optional(z.string()),
  project: z.optional(z.string()),
  /** `project` takes in every folder under it, and may be a glob. */
  nested: z.optional(z.boolean()),
  /** The ids of the session's prompts and events, which its forks hold copies of. */
  records: z.optional(z.array(z.string())),
});

export type Forgotten = z.infer<typeof forgottenSchema>;

export function addForgotten(pantry: Pantry, items: readonly Forgotten[]): void {
  appendLines(
    homePath(pantry, FILE),
    items.map((item) => ({ v: FORMAT_VERSION, at: iso(pantry.now()), ...item })),
  );
}

export function readForgotten(pantry: Pantry): Forgotten[] {
  const { lines, problems } = readLines(path.join(pantry.home, FILE), forgottenSchema);
  const newer = problems.find(({ code }) => code === 'newer-line');
  // Going on without such a line would bring back what the owner asked to forget.
  if (newer) throw new PantryError('newer-version', `${newer.path}, ${newer.reason}`);
  return lines;
}

/** The test for whether a session must not be read again. */
export function loadForgotten(pantry: Pantry): (session: { id: string; project: string | null }) => boolean {
  const lines = readForgotten(pantry);
  const sessions = new Set(lines.map(({ session }) => session));
  const projects = new Set(lines.map(({ project }) => project));
  const folders = lines.flatMap(({ project, nested }) =>
    project && nested ? markedFolder(project, pantry.userHome) : [],
  );
  const isGone = remembering((project) => projects.has(project) || folders.some(({ covers }) => covers(project)));
  return ({ id, project }) => sessions.has(id) || (project !== null && isGone(project));
}
