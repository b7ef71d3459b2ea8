// What a key of `projects` stands for. People write a path, with `~` or `$HOME` and through links, or a name or a glob.
import fs from 'node:fs';
import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { matchesGlob } from '@/lib/base/files/glob';
import { isInside } from '@/lib/base/files/names';
import { locateProject, realTarget } from '../projects/locate';

const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=$|[\\/])/;
const GLOB = /[*?]|\{.*,.*\}/;

export interface MarkedFolder {
  /** With links resolved. `null` for a name or a glob. */
  path: string | null;
  /** The folder that holds all that it covers. `null` for a name, which may be anywhere. */
  top: string | null;
  /** Whether this is the folder, or lies under it. */
  covers(folder: string): boolean;
}

/** Why a key names no folder, if it does not. */
export function whyNoFolder(written: string): string | null {
  const rest = written.trim().replace(HOME, '/');
  if (rest === '') return 'is empty';
  if (/^[~$%]|\$\{|\/\$[A-Z_]+(?:\/|$)/.test(rest)) return 'holds a variable, and only ~ and $HOME are filled in';
  return /^\.\.?(?:$|[\\/])/.test(rest) ? 'is relative, so it would depend on where a command is run' : null;
}

const throughLinks = (folder: string) => (path.isAbsolute(folder) ? realTarget(folder) : folder);

/** The repository that a marked subfolder or worktree belongs to. */
export function repositoryOf(folder: string): string {
  return orElse(folder, () => locateProject(folder).project);
}

const slashed = (file: string) => file.replaceAll('\\', '/').replace(/^\/+|\/+$/g, '');

export function markedFolder(written: string, userHome: string): MarkedFolder {
  const expanded = written.trim().replace(HOME, () => userHome);
  if (!path.isAbsolute(expanded)) {
    // A path from another system's store is matched as text too.
    const glob = `**/${slashed(expanded)}/**`;
    const isForeign = path.win32.isAbsolute(expanded);
    return {
      path: isForeign ? expanded : null,
      top: null,
      covers: (folder) => [folder, throughLinks(folder)].some((one) => matchesGlob(glob, slashed(one))),
    };
  }
  const real = throughLinks(path.resolve(expanded));
  const spellings = [real, path.resolve(expanded)];
  const isGlob = GLOB.test(written) && !fs.existsSync(real);
  const holds = (marked: string, folder: string) =>
    isGlob ? matchesGlob(`/${slashed(marked)}/**`, slashed(folder)) : isInside(marked, folder);
  return {
    path: isGlob ? null : real,
    top: isGlob ? path.dirname(real.slice(0, real.search(GLOB) + 1)) : real,
    covers: (folder) =>
      path.isAbsolute(folder) &&
      (spellings.some((marked) => holds(marked, folder)) || holds(real, throughLinks(folder))),
  };
}
