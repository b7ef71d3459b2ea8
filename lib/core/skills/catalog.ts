// What the owner already has: skills, commands and standing rules, in a project or (for `null`) in their home.
import path from 'node:path';
import { unique, uniqueBy } from '@/lib/base/collections';
import { listFolder, readText, statIfExists } from '@/lib/base/files/text';
import type { Places } from '@/lib/harness/harness';
import { loadProjectSettings } from '../config/project-settings';
import type { Pantry } from '../pantry/pantry';
import { placesOf } from './places';

export interface Skill {
  what: 'skill' | 'command';
  name: string;
  description: string;
  file: string;
  /** The whole file. */
  text: string;
}

export interface Rule {
  file: string;
  /** One line or bullet of a rules file. */
  text: string;
}

/** These files are other programs'. One that cannot be read is of no use to its harness either. */
function orNone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function allPlaces(pantry: Pantry, project: string | null, type: keyof Places): string[] {
  return unique(pantry.harnesses.flatMap((harness) => placesOf(pantry, harness, project)[type]));
}

function filesIn(folders: string[], fileFor: (entry: string) => string | null): string[] {
  const candidates = folders.flatMap((folder) =>
    orNone(() => listFolder(folder).flatMap((name) => fileFor(path.join(folder, name)) ?? [])),
  );
  return candidates.flatMap((file) => orNone(() => (statIfExists(file)?.isFile() ? [file] : [])));
}

export function skillFiles(pantry: Pantry, project: string | null): string[] {
  return [
    ...filesIn(allPlaces(pantry, project, 'skills'), (entry) => path.join(entry, 'SKILL.md')),
    ...filesIn(allPlaces(pantry, project, 'commands'), (entry) => (/\.(md|toml)$/.test(entry) ? entry : null)),
  ];
}

/** The files that harnesses load into every session. */
export function alwaysLoadedFiles(pantry: Pantry, project: string | null): string[] {
  return allPlaces(pantry, project, 'rules');
}

export function ruleFiles(pantry: Pantry, project: string | null): string[] {
  const configured =
    project === null
      ? []
      : orNone(() => {
          const { rules, voice, figures } = loadProjectSettings(pantry.config, project).files;
          return [rules, voice, figures].flatMap((file) => (file ? [path.join(project, file)] : []));
        });
  return unique([...alwaysLoadedFiles(pantry, project), ...configured]);
}

/** Read leniently, as harnesses do: many descriptions hold a bare colon, which is not valid YAML. */
function descriptionIn(text: string): string {
  const described = text.match(/^description\s*[:=][ \t]*(?:[>|][+-]?)?(.*(?:\n[ \t]+.*)*)/im)?.[1];
  const firstLine = () => text.replace(/^---\n[\s\S]*?\n---/, '').match(/[\p{L}\p{N}].*/u)?.[0] ?? '';
  return (described ?? firstLine())
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
}

export function listSkills(pantry: Pantry, project: string | null): Skill[] {
  return skillFiles(pantry, project).flatMap((file) =>
    orNone((): Skill[] => {
      const text = readText(file) ?? '';
      const { base, dir, name } = path.parse(file);
      const isSkill = base === 'SKILL.md';
      return [
        {
          what: isSkill ? 'skill' : 'command',
          name: isSkill ? path.basename(dir) : name,
          description: descriptionIn(text),
          file,
          text,
        },
      ];
    }),
  );
}

export function listRules(pantry: Pantry, project: string | null): Rule[] {
  return ruleFiles(pantry, project).flatMap((file) =>
    orNone(() => {
      const prose = (readText(file) ?? '').replace(/^```[\s\S]*?^```/gm, '').replace(/<!--[\s\S]*?-->/g, '');
      const lines = prose.split('\n').map((line) => line.replace(/^\s*([-*+]|\d+\.)\s+/, '').trim());
      return lines.filter((text) => text !== '' && !text.startsWith('#')).map((text) => ({ file, text }));
    }),
  );
}

/** The skills and commands that sessions in these projects can use, one for each name. */
export function skillsInReach(pantry: Pantry, { projects }: { projects: readonly string[] }): Skill[] {
  return uniqueBy(
    [...projects, null].flatMap((project) => listSkills(pantry, project)),
    ({ name }) => name,
  );
}
