// The skills and commands that the owner already has, in a project or (for `null`) in their home.

import { uniqueBy } from '@/lib/base/collections';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import type { Pantry } from '../pantry/pantry';
import { disk } from './disk';
import { type FoundSkill, findSkills } from './find';

export interface Skill extends FoundSkill {
  description: string;
  /** The whole file. */
  text: string;
}

export function skillFiles(pantry: Pantry, project: string | null): string[] {
  return findSkills(pantry, project).map(({ file }) => file);
}

/** Read leniently, as harnesses do: many descriptions hold a bare colon, which is not valid YAML. */
function descriptionIn(text: string): string {
  const described = text.match(/^description\s*[:=][ \t]*(?:[>|][+-]?)?(.*(?:\n[ \t]+.*)*)/im)?.[1];
  const firstLine = () => splitFrontMatter(text).body.match(/[\p{L}\p{N}].*/u)?.[0] ?? '';
  return (described ?? firstLine())
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
}

export function listSkills(pantry: Pantry, project: string | null): Skill[] {
  return findSkills(pantry, project).flatMap((found) => {
    const text = disk.text(found.file);
    return text === null ? [] : [{ ...found, description: descriptionIn(text), text }];
  });
}

/** The skills and commands that sessions in these projects can use, one for each name. */
export function skillsInReach(pantry: Pantry, { projects }: { projects: readonly string[] }): Skill[] {
  return uniqueBy(
    [...projects, null].flatMap((project) => listSkills(pantry, project)),
    ({ name }) => name,
  );
}
