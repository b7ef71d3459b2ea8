import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { isInside } from '@/lib/base/files/names';
import { markedFolder } from '@/lib/core/config/marked-folders';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { realPath } from '@/lib/core/projects/locate';
import { resolveProject } from '@/lib/history/sessions/projects';

/** What `forget --project` names. Like a mark in the config, it takes in the projects under it. */
export interface ForgottenFolder {
  /** A project, a folder above some, or a glob. */
  path: string;
  /** False for the home folder as a project of its own: forgetting those sessions must not forget everything. */
  isNested: boolean;
  covers(folder: string | null): boolean;
  /** The projects that go whole, in every clone. */
  projects: string[];
}

function pathMeant(pantry: Pantry, given: string, known: readonly string[]): string {
  const written = markedFolder(given, pantry.userHome).path;
  if (known.some((project) => project === given || path.basename(project) === given))
    return resolveProject(pantry, given);
  if (written === null && /[*?]/.test(given)) return given;
  const folder = written ?? realPath(path.resolve(given));
  // It may lie in a repository, such as the owner's dotfiles, and that is not what is meant.
  const isAbove = known.some((project) => project !== folder && isInside(folder, project));
  return isAbove ? folder : resolveProject(pantry, written ?? given);
}

export function forgottenFolder(pantry: Pantry, given: string, known: readonly string[]): ForgottenFolder {
  const meant = pathMeant(pantry, given, known);
  const marked = markedFolder(meant, pantry.userHome);
  const isNested = !(known.includes(meant) && (!path.isAbsolute(meant) || isInside(meant, pantry.userHome)));
  const covers = (folder: string | null) => folder === meant || (isNested && folder !== null && marked.covers(folder));
  const projects = [...(marked.path === null ? [] : [meant]), ...known.filter(covers)];
  return { path: meant, isNested, covers, projects: unique(projects.flatMap((one) => clonesOf(pantry).of(one))) };
}
