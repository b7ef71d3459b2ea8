// Cursor names a project's folder after its path, with a dash for each run of other characters. That cannot be undone,
// so the name is only ever compared with real paths.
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

/** The folders at or below `folder` that have this slug. Only those on the way to it are listed. */
function foldersNamed(slug: string, folder: string): string[] {
  const own = slugOf(folder);
  if (own === slug) return [folder];
  return subfolders(folder)
    .filter((below) => slugOf(below) !== own && `${slug}-`.startsWith(`${slugOf(below)}-`))
    .flatMap((below) => foldersNamed(slug, below));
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
  const slug = slugOf(path.basename(project));
  const [named] = files.flatMap((file) => folderAbove(file, slug));
  if (named) return named;
  const found = foldersNamed(slug, process.platform === 'win32' ? nativePath(`${slug[0]}:\\`) : '/');
  return found.length === 1 ? found[0] : undefined;
}
