import fs from 'node:fs';
import path from 'node:path';
import { unique, uniqueBy } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import type { Places } from '@/lib/harness/harness';
import type { Pantry } from '../pantry/pantry';
import { disk } from './disk';
import { placesOf, scopeOf } from './places';

export interface FoundSkill {
  what: 'skill' | 'command';
  /** A command in a subfolder is named as it is typed: `gsd:add-todo`. */
  name: string;
  file: string;
  /** It came with a plugin, whose next update would undo any edit. */
  fromPlugin: boolean;
}

/** More subfolders than this are data, not packages. */
const MAX_PACKAGES = 200;
const PACKAGE_DEPTH = 2;

/** Harnesses also take skills from the package in which they work, such as `web` or `packages/web`. */
function placesInPackages(folder: string, places: readonly string[], depth = 0): string[] {
  const entries = orElse([], () => fs.readdirSync(folder, { withFileTypes: true }));
  const has = (wanted?: string) => entries.some(({ name }) => name === wanted);
  // Only a repository has packages, and another repository inside it is not one of them.
  if (has('.git') !== (depth === 0)) return [];
  const here = places.filter((place) => has(place.split('/')[0])).map((place) => path.join(folder, place));
  const inside = entries.filter((entry) => entry.isDirectory() && !/^(\.|node_modules$|vendor$)/.test(entry.name));
  if (depth === PACKAGE_DEPTH || inside.length > MAX_PACKAGES) return here;
  return [...here, ...inside.flatMap(({ name }) => placesInPackages(path.join(folder, name), places, depth + 1))];
}

function foundIn({ skills, commands }: Places, fromPlugin: boolean): FoundSkill[] {
  const existing = (folders: string[]) => unique(folders).filter((folder) => fs.existsSync(folder));
  const asSkill = (file: string): FoundSkill => ({
    what: 'skill',
    name: path.basename(path.dirname(file)),
    file,
    fromPlugin,
  });
  const asCommand = (folder: string, file: string): FoundSkill => ({
    what: 'command',
    name: path
      .relative(folder, file)
      .replace(/\.\w+$/, '')
      .replaceAll(path.sep, ':'),
    file,
    fromPlugin,
  });
  return [
    ...existing(skills).flatMap((folder) => disk.find(folder, '*/**/SKILL.md').map(asSkill)),
    ...existing(commands).flatMap((folder) =>
      disk.find(folder, '**/*.{md,toml}').map((file) => asCommand(folder, file)),
    ),
  ];
}

/** Every skill and command of one scope, the owner's own before those of plugins. */
export function findSkills(pantry: Pantry, project: string | null): FoundSkill[] {
  const { harnesses } = pantry;
  const own = harnesses.map((harness) => placesOf(pantry, harness, project));
  const inProject = unique(harnesses.flatMap(({ projectPlaces }) => projectPlaces.skills));
  const nested = project === null ? [] : placesInPackages(project, inProject);
  const plugins = harnesses.flatMap((harness) => harness.plugins?.(scopeOf(pantry, project)) ?? []);
  const inPlugins = (name: string) => plugins.map((folder) => path.join(folder, name));
  const found = [
    ...foundIn(
      {
        skills: [...own.flatMap(({ skills }) => skills), ...nested],
        commands: own.flatMap(({ commands }) => commands),
      },
      false,
    ),
    ...foundIn({ skills: inPlugins('skills'), commands: inPlugins('commands') }, true),
  ];
  return uniqueBy(found, ({ file }) => file);
}
