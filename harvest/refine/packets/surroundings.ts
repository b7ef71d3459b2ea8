// What the owner already has in one scope: rules, skills, scripts and the profile.
import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { listFolder } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { Reader } from '@/lib/lessons/files/reader';
import { profileLines } from '@/lib/profile/describe';
import { readPackage } from '@/lib/profile/packages';
import { readProfile } from '@/lib/profile/profile';
import { redacted, shortened } from './material';
import { type Interest, type OwnFiles, ownFilesOf } from './own-files';
import { commandsIn } from './passages';

const MOST_SCRIPTS = 60;

export interface Surroundings {
  lines: string[];
  /** The commands that the scope defines, or that its rules and skills name. */
  commands: string[];
  files: OwnFiles['files'];
}

function scriptsIn(project: string): { command: string; does: string }[] {
  const files = orElse([], () => listFolder(path.join(project, 'scripts')));
  return [
    ...readPackage(new Reader(), project).scripts.map(({ command, does }) => ({ command, does })),
    ...files.map((name) => ({ command: `scripts/${name}`, does: '' })),
  ].slice(0, MOST_SCRIPTS);
}

export async function surroundingsOf(
  pantry: Pantry,
  project: string | null,
  interests: readonly Interest[],
): Promise<Surroundings> {
  const { skills, files } = await ownFilesOf(pantry, project, interests);
  const shown = files.filter(({ excerpt }) => excerpt.length > 0);
  const profile = project === null ? null : await readProfile(pantry, locateProject(project));
  const clean = await redacted(pantry, {
    profile: profile ? profileLines(profile) : [],
    known: Object.values(profile?.commands ?? {}).flatMap((facts) => facts.map(({ command }) => command)),
    scripts: project === null ? [] : scriptsIn(project),
  });
  return {
    lines: [
      ...clean.profile.map((line) => `profile ${shortened(line, 300)}`),
      ...skills.map((skill) => `skill ${shortened(skill, 180)}`),
      ...clean.scripts.map(({ command, does }) => `script ${shortened(does ? `${command}  # ${does}` : command, 140)}`),
      ...shown.flatMap(({ name, excerpt }) => [`file ${shortened(name, 300)}`, ...excerpt.map((line) => `| ${line}`)]),
    ],
    commands: [
      ...clean.known,
      ...clean.scripts.flatMap(({ command, does }) => [command, does]),
      ...commandsIn(shown.flatMap(({ excerpt }) => excerpt)),
    ],
    files,
  };
}
