import fs from 'node:fs';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { isInside } from '@/lib/base/files/names';
import { readForEditing, statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { ruleTargets } from '@/lib/core/rules/placement';
import { scopeOf } from '@/lib/core/skills/places';
import type { Change } from '@/lib/signals/proposals/change';

const MAX_LINKS = 40;

/** Where a write to `file` would land, through every link on the way, including one whose target is missing. */
export function writeTarget(file: string, linksLeft = MAX_LINKS): string {
  const parent = path.dirname(file);
  if (parent === file) return file;
  const folder = writeTarget(parent, linksLeft);
  const entry = path.join(folder, path.basename(file));
  if (statIfExists(folder)?.isFile())
    throw new PantryError(
      'refused',
      `${parent} is a file, not a folder, so nothing can be written in it. Move it first.`,
    );
  if (!fs.lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return entry;
  if (linksLeft === 0) throw new PantryError('refused', `${file} is a loop of symbolic links.`);
  return writeTarget(path.resolve(path.dirname(entry), fs.readlinkSync(entry)), linksLeft - 1);
}

/** The places outside projects that `apply` may write to. */
function userPlaces(pantry: Pantry, project: string | null, change?: Change): string[] {
  const places = pantry.harnesses.map((harness) => harness.userPlaces(pantry));
  const skills = places.flatMap(({ skills, commands }) => [...skills, ...commands]);
  const existing = [...skills, ...(change?.type === 'edit' ? ruleFiles(pantry, null) : [])];
  if (project !== null) return existing;
  const settings = pantry.harnesses.flatMap(({ permissions }) =>
    change?.type === 'permission' && permissions ? permissions.file(scopeOf(pantry, null)) : [],
  );
  return [...existing, ...settings, ...ruleTargets(pantry, null), pantry.home, path.join(pantry.userHome, '.ai')];
}

export function requireProjectFolder(project: string | null): void {
  if (project === null || statIfExists(project)?.isDirectory()) return;
  throw new PantryError('refused', `The project ${project} is not on this machine any more. Use the prompt instead.`);
}

/** The real path of a file that `apply` may change. Plans and links may come from someone else's repository. */
export function permittedTarget(pantry: Pantry, project: string | null, file: string, change?: Change): string {
  const target = writeTarget(file);
  guardDemo(pantry.env, { touch: target });
  const inProject = project !== null && isInside(writeTarget(project), target);
  const isGitData =
    inProject && path.relative(writeTarget(project), target).toLowerCase().split(path.sep).includes('.git');
  if (
    isGitData ||
    !(inProject || userPlaces(pantry, project, change).some((place) => isInside(writeTarget(place), target)))
  ) {
    const where = target === file ? file : `${file} leads to ${target}, which`;
    throw new PantryError(
      'refused',
      `${where} is outside the project's files and your skill folders. Nothing was written.`,
    );
  }
  readForEditing(target);
  return target;
}
