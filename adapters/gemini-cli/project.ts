// A chat does not name its folder: it has only the SHA-256 of the path.
import { hash } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { readText } from '@/lib/base/files/text';
import { worktreesIn } from '@/lib/harness/worktrees';

const projectsSchema = z.object({ projects: z.record(z.string(), z.string()) });

export const worktreeOf = worktreesIn('.gemini');

export function hashOf(folder: string): string {
  return hash('sha256', folder);
}

/** Where a chat file lies: `<home>/tmp/<project>/chats/[<parent id>/]<file>`. */
export function placeOf(file: string) {
  const folder = path.dirname(file);
  const parent = path.basename(folder) === 'chats' ? undefined : path.basename(folder);
  const projectFolder = path.resolve(folder, parent === undefined ? '..' : '../..');
  return { home: path.resolve(projectFolder, '../..'), projectFolder, parent };
}

/** The file that names a chat's project. */
export function markerOf(file: string): string {
  return path.join(placeOf(file).projectFolder, '.project_root');
}

/** Throws if a file that would tell cannot be read. */
export function projectOf(file: string, projectHash: string | undefined): string | undefined {
  const { home, projectFolder } = placeOf(file);
  const marked = readText(markerOf(file))?.trim();
  if (marked) return marked;
  const registry = path.join(home, 'projects.json');
  const known = projectsSchema.safeParse(parseJsonc(readText(registry) ?? '', registry)).data?.projects ?? {};
  const folders = Object.keys(known);
  return (
    folders.find((folder) => hashOf(folder) === projectHash) ??
    folders.find((folder) => known[folder] === path.basename(projectFolder))
  );
}

/** The folder above `file` that has this hash. It is all there is to go by for a project from before the registry. */
export function projectAbove(file: string, projectHash: string | undefined): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return hashOf(folder) === projectHash ? folder : projectAbove(folder, projectHash);
}
