import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { isoTime } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import { type Location, locateProject } from './locate';

const connectionSchema = z.object({
  harnesses: z.array(z.string()),
  gate: z.boolean(),
  /** The record is kept out of git. */
  private: z.boolean(),
  /** Git tracks files of the private record, so it goes on in the `.private` folders beside them. */
  aside: z.optional(z.boolean()),
  /** The operating card is kept in the project's rules files. */
  card: z.optional(z.boolean()),
  /** For commands that run in a sandbox, where the data folder may be out of reach. */
  owner: z.string(),
  /** When the gate was last turned on. Sessions from before then are not held to it. */
  since: z.optional(isoTime),
});

/** That the owner ran `init` in a project, on this machine. */
export type Connection = z.infer<typeof connectionSchema>;

/** Inside `.git`: every worktree sees it, a sandbox may read it, and a clone never brings someone else's along. */
export function connectionFile({ project, gitDir }: Location): string {
  return gitDir ? path.join(gitDir, 'pantry-signals.json') : path.join(project, '.pantry-signals.local.json');
}

export function readConnection(location: Location): Connection | null {
  return readJson(connectionFile(location), connectionSchema);
}

/** Like `locateProject`, but a subfolder of a connected folder outside git belongs to that folder. */
export function locateWorkplace(folder: string): Location {
  const location = locateProject(folder);
  if (location.gitDir) return location;
  for (let project = location.project; project !== path.dirname(project); project = path.dirname(project)) {
    const candidate = { project, checkout: project, gitDir: null };
    if (statIfExists(connectionFile(candidate))) return candidate;
  }
  return location;
}
