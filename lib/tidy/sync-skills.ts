import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { listFolder, readText, statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { readConnection } from '@/lib/core/projects/connection';
import { originOf, skillContent } from '@/lib/core/skills/generated';
import type { Fix } from './history';
import type { Site } from './site';
import { TIDY_SKILL, TIDY_SKILL_NAME } from './skill';

/** For each harness in use, its skill folders in the project, the preferred one first. */
function foldersInUse(site: Site): string[][] {
  const connected = readConnection(site)?.harnesses;
  return site.pantry.harnesses.flatMap(({ id, projectPlaces }) => {
    const folders = projectPlaces.skills.map((place) => path.join(site.project, place));
    // Without `init`, only a folder that is already there shows that its harness is in use.
    const inUse = connected ? connected.includes(id) : folders.slice(0, 1).some(statIfExists);
    return inUse ? [folders] : [];
  });
}

/** A repository can hold a link to anywhere, and this step asks nobody. */
function leadsOutside(project: string, file: string): boolean {
  if (fs.lstatSync(file, { throwIfNoEntry: false }) === undefined) return leadsOutside(project, path.dirname(file));
  return statIfExists(file) === null || !isInside(project, fs.realpathSync.native(file));
}

function syncSkill(site: Site, name: string, allFolders: string[]): Fix[] {
  const fileIn = (folder: string) => path.join(folder, name, 'SKILL.md');
  const copies = allFolders.map(fileIn).flatMap((file) => {
    const stats = statIfExists(file);
    const text = stats?.isFile() ? readText(file) : null;
    return stats && text !== null ? [{ file, text, origin: originOf(text), changedAt: stats.mtimeMs }] : [];
  });
  const [newest] = copies.filter(({ origin }) => origin === 'generated').sort((a, b) => b.changedAt - a.changedAt);
  if (!newest) return [];
  const current = name === TIDY_SKILL_NAME ? TIDY_SKILL : newest.text;

  const fixes: Fix[] = [];
  const note = (file: string, outcome: Fix['outcome'], detail: string) =>
    fixes.push({ name: path.relative(site.project, file), outcome, detail });
  const write = (file: string, detail: string) => {
    if (leadsOutside(site.project, file)) note(file, 'skipped', 'A link leads out of the project.');
    else if (writeFile(file, current)) note(file, 'done', detail);
  };
  for (const { file, origin } of copies.filter(({ text }) => skillContent(text) !== skillContent(current))) {
    if (origin === 'generated') write(file, 'Brought up to date.');
    else note(file, 'skipped', 'Edited by hand, so it is left alone.');
  }
  for (const files of foldersInUse(site).map((folders) => folders.map(fileIn))) {
    if (files[0] && !files.some(statIfExists)) write(files[0], 'Added the missing copy.');
  }
  return fixes;
}

/** Brings the generated skills of the main checkout into step across harness folders. */
export function syncSkills(site: Site): Fix[] {
  const places = new Set(site.pantry.harnesses.flatMap(({ projectPlaces }) => projectPlaces.skills));
  const folders = [...places].map((place) => path.join(site.project, place));
  return [...new Set(folders.flatMap(listFolder))].flatMap((name) => {
    try {
      return syncSkill(site, name, folders);
    } catch (error) {
      return [{ name: `The skill ${name}`, outcome: 'failed', detail: messageOf(error) }];
    }
  });
}
