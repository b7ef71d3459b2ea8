import fs from 'node:fs';
import path from 'node:path';
import { PantryError, type Problem } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import type { Repo } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject, realPath } from '@/lib/core/projects/locate';

/** Brings the index up to date with the transcripts, and says what could not be read. */
export type ReadSessions = () => Promise<Problem[]>;

/** The repository being tidied. Git runs in its main checkout. */
export interface Site extends Repo {
  pantry: Pantry;
  project: string;
  /** The checkout that `tidy` was started in. */
  checkout: string;
  gitDir: string;
  readSessions: ReadSessions;
}

/** The default branch, at the commit that everything is compared with. */
export interface Base {
  branch: string;
  commit: string;
}

/** `null` outside git. */
export function siteAt(pantry: Pantry, folder: string, readSessions: ReadSessions): Site | null {
  const { project, checkout, gitDir } = locateProject(folder);
  return gitDir === null ? null : { pantry, project, checkout, gitDir, readSessions, cwd: project, env: pantry.env };
}

export function inCheckout({ env }: Site, cwd: string): Repo {
  return { cwd, env };
}

/** Leaves an item where it is. The reason goes into the list of what was kept, or of what was refused. */
export function keep(reason: string): never {
  throw new PantryError('refused', reason);
}

/** Whether a link lies anywhere on the way to `folder`, or is the folder itself. */
export function isBehindLink(folder: string): boolean {
  return fs.lstatSync(folder).isSymbolicLink() || fs.realpathSync.native(folder) !== folder;
}

/** Whether deleting `folder` would take away something that the running product needs. */
export function holdsProduct({ packageRoot, home }: Pantry, folder: string): boolean {
  const files = [packageRoot, home, process.execPath, process.argv[1] ?? packageRoot];
  if (files.some((file) => isInside(folder, file) || isInside(folder, realPath(file)))) return true;
  const parent = path.dirname(folder);
  const root = realPath(packageRoot);
  // Node looks for packages in every node_modules above the product.
  if (path.basename(folder) === 'node_modules' && isInside(parent, root)) return true;
  return isInside(path.join(root, 'dist'), folder) || folder === path.join(root, '.next');
}
