// What the owner already has in one scope: rules, skills, scripts and the profile.
import path from 'node:path';
import { realTarget } from '@/lib/apply/guard';
import { isInside } from '@/lib/base/files/names';
import { listFolder } from '@/lib/base/files/text';
import { stemsOf } from '@/lib/base/wording/stems';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { listSkills } from '@/lib/core/skills/catalog';
import { disk, orElse } from '@/lib/core/skills/disk';
import { Reader } from '@/lib/lessons/files/reader';
import { profileLines } from '@/lib/profile/describe';
import { readPackage } from '@/lib/profile/packages';
import { readProfile } from '@/lib/profile/profile';
import { portablePath } from '@/lib/signals/proposals/targets';
import { redacted, shortened } from './material';

const BUDGET = { rules: 12_000, skill: 3500, doc: 3500 };
const MOST = { skills: 60, wholeSkills: 4, scripts: 60 };

/** What the patterns of a packet are about. */
export interface Interest {
  /** One text for each pattern. */
  topics: string[];
  usedSkills: string[];
  /** Docs that the harvest found stale, relative to the project. */
  docs: string[];
}

export interface Surroundings {
  lines: string[];
  /** The commands that the scope defines, or that its rules and skills name. */
  commands: string[];
  /** The files that are shown and may be edited. */
  files: string[];
}

function scriptsIn(project: string): { command: string; does: string }[] {
  const files = orElse([], () => listFolder(path.join(project, 'scripts')));
  return [
    ...readPackage(new Reader(), project).scripts.map(({ command, does }) => ({ command, does })),
    ...files.map((name) => ({ command: `scripts/${name}`, does: '' })),
  ].slice(0, MOST.scripts);
}

/** The text whole if it fits, else its lines that bear most on the topics, in their order. */
function excerptOf(text: string, topics: ReadonlySet<string>, budget: number): string[] {
  const lines = text.trimEnd().split('\n');
  if (text.length <= budget) return lines;
  const worth = (line: string) =>
    [...stemsOf(line)].filter((stem) => topics.has(stem)).length / Math.log(line.length + 9);
  const ranked = lines
    .map((line, at) => ({ at, size: line.length + 1, worth: worth(line) }))
    .sort((a, b) => b.worth - a.worth);
  let room = budget;
  const kept = new Set<number>();
  for (const { at, size, worth } of ranked) {
    if (worth === 0 || size > room) continue;
    room -= size;
    kept.add(at);
  }
  return lines.flatMap((line, at) => (kept.has(at) ? line : at === 0 || kept.has(at - 1) ? '[…]' : []));
}

const commandsIn = (lines: string[]) =>
  lines.flatMap((line) => [line.trim(), ...[...line.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code)]);

export async function surroundingsOf(
  pantry: Pantry,
  project: string | null,
  interest: Interest,
): Promise<Surroundings> {
  const topics = interest.topics.map(stemsOf);
  const anyTopic = new Set(topics.flatMap((stems) => [...stems]));
  // A repository may be a stranger's, and a link or import in it may lead to any file on this machine.
  const isOwn = (file: string) =>
    project === null || orElse(false, () => isInside(realTarget(project), realTarget(file)));
  const skills = listSkills(pantry, project)
    .map((skill) => {
      const stems = [...stemsOf(`${skill.name.replace(/\W/g, ' ')} ${skill.description}`)];
      const fit = Math.max(0, ...topics.map((topic) => stems.filter((stem) => topic.has(stem)).length));
      const uses = interest.usedSkills.filter((used) => used.split(':').at(-1) === skill.name.split(':').at(-1)).length;
      return { ...skill, bearing: uses * 2 + fit / Math.log(stems.length + 3) };
    })
    .filter(({ file, fromPlugin }) => fromPlugin || isOwn(file))
    .sort((a, b) => b.bearing - a.bearing)
    .slice(0, MOST.skills);

  const rules = ruleFiles(pantry, project).filter((file) => isOwn(file) && disk.text(file));
  const docs = project === null ? [] : interest.docs.map((doc) => path.join(project, doc)).filter(isOwn);
  const bearing = skills.filter((skill) => skill.bearing > 0.7 && !skill.fromPlugin).slice(0, MOST.wholeSkills);
  const shown = [
    ...rules.map((file, place) => ({ file, budget: BUDGET.rules / (place + 1) / (rules.length > 2 ? 2 : 1) })),
    ...bearing.map(({ file }) => ({ file, budget: BUDGET.skill })),
    ...docs.filter((file) => !rules.includes(file)).map((file) => ({ file, budget: BUDGET.doc })),
  ];
  const profile = project === null ? null : await readProfile(pantry, locateProject(project));
  const clean = await redacted(pantry, {
    profile: profile ? profileLines(profile) : [],
    known: Object.values(profile?.commands ?? {}).flatMap((facts) => facts.map(({ command }) => command)),
    files: shown.map(({ file }) => ({ name: portablePath(pantry, project, file), text: disk.text(file) ?? '' })),
    skills: skills.map(({ name, description }) => `${name}: ${description}`),
    scripts: project === null ? [] : scriptsIn(project),
  });
  const excerpts = clean.files.map(({ text }, place) => excerptOf(text, anyTopic, shown[place]?.budget ?? 0));
  return {
    lines: [
      ...clean.profile.map((line) => `profile ${shortened(line, 300)}`),
      ...clean.skills.map((skill) => `skill ${shortened(skill, 180)}`),
      ...clean.scripts.map(({ command, does }) => `script ${shortened(does ? `${command}  # ${does}` : command, 140)}`),
      ...clean.files.flatMap(({ name }, place) => [
        `file ${shortened(name, 300)}`,
        ...(excerpts[place] ?? []).map((line) => `| ${line}`),
      ]),
    ],
    commands: [
      ...clean.known,
      ...clean.scripts.flatMap(({ command, does }) => [command, does]),
      ...commandsIn(excerpts.flat()),
    ],
    files: clean.files.map(({ name }) => name),
  };
}
