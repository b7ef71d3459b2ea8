// Cursor names a project's folder after its path, with a dash for each run of other characters. That cannot be undone,
// so the name is compared with real paths as far as there are any.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { nativePath } from '@/lib/harness/editors';
import { ifValid } from '@/lib/harness/happenings';

const trustSchema = z.object({ workspacePath: ifValid(z.string()) });

function slugOf(folder: string): string {
  return (folder.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-');
}

function subfolders(folder: string): string[] {
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => !entry.isFile()).map(({ name }) => path.join(folder, name));
  } catch {
    return []; // Cursor could not have opened a project below it either.
  }
}

/** The deepest folders, from `folder` down, on the way to one with this slug. No others are listed. */
function foldersToward(slug: string, folder: string): string[] {
  const own = slugOf(folder);
  if (own === slug) return [folder];
  const next = subfolders(folder).filter(
    (below) => slugOf(below) !== own && `${slug}-`.startsWith(`${slugOf(below)}-`),
  );
  return next.length === 0 ? [folder] : next.flatMap((below) => foldersToward(slug, below));
}

/** A folder that is gone is put below what is left of its path, so that a mark on it or above it still holds. */
function folderOnDisk(name: string): string | undefined {
  const slug = slugOf(name);
  const root = process.platform === 'win32' ? nativePath(`${slug[0]}:\\`) : '/';
  const [nearest = root, next] = foldersToward(slug, root).sort((a, b) => slugOf(b).length - slugOf(a).length);
  if (nearest === root || (next && slugOf(next) === slugOf(nearest))) return undefined;
  return path.join(nearest, name.replace(/^-+/, '').slice(slugOf(nearest).length + 1));
}

/** The start of `file` that has this slug. It also finds a project that is gone, or lies on another machine. */
function folderAbove(file: string, slug: string): string[] {
  const above = Array.from(file.matchAll(/[\\/]|$/g), ({ index }) => file.slice(0, index));
  return path.win32.isAbsolute(file) ? above.filter((folder) => slugOf(folder) === slug).slice(0, 1) : [];
}

/** The folder that `project`, in `~/.cursor/projects`, stands for. `files` are paths that a chat there named. */
export function folderOfProject(project: string, files: readonly string[] = []): string | undefined {
  const trusted = readJson(path.join(project, '.workspace-trusted'), trustSchema)?.workspacePath;
  if (trusted) return nativePath(trusted);
  const name = path.basename(project);
  return files.flatMap((file) => folderAbove(file, slugOf(name)))[0] ?? folderOnDisk(name);
}
