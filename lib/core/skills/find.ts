import fs from 'node:fs';
import path from 'node:path';
import { unique, uniqueBy } from '@/lib/base/collections';
import type { Places } from '@/lib/harness/harness';
import type { Pantry } from '../pantry/pantry';
import { disk, orElse } from './disk';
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

function subfolders(folder: string): string[] {
  const entries = orElse([], () => fs.readdirSync(folder, { withFileTypes: true }));
  const names = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  if (names.length > MAX_PACKAGES) return [];
  return names.filter((name) => !/^(\.|node_modules$|vendor$)/.test(name)).map((name) => path.join(folder, name));
}

/** Harnesses also take skills from the package in which they work, such as `web` or `packages/web`. */
function packagesOf(project: string): string[] {
  const isCheckout = (folder: string) => fs.existsSync(path.join(folder, '.git'));
  const inside = (folder: string) => subfolders(folder).filter((one) => !isCheckout(one));
  return isCheckout(project) ? inside(project).flatMap((folder) => [folder, ...inside(folder)]) : [];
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
  const nested = (project === null ? [] : packagesOf(project)).flatMap((folder) =>
    harnesses.flatMap((harness) => placesOf(pantry, harness, folder).skills),
  );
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
