// The files in which the owner tells agents what to do, in one scope: rules, the docs that they point to, and skills.
import path from 'node:path';
import { writeTarget } from '@/lib/apply/guard';
import { unique } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { stemsOf } from '@/lib/base/wording/stems';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { listSkills } from '@/lib/core/skills/catalog';
import { disk } from '@/lib/core/skills/disk';
import { portablePath } from '@/lib/signals/proposals/targets';
import { redacted } from './material';
import { excerptOf, type OwnFile, type Topic } from './passages';

/** In letters. A linked doc has none: only its lines nearest to a pattern are shown. */
const BUDGET = { rules: 12_000, skills: 30_000, skill: 8000, doc: 3500 };
const MOST = { skills: 60, skillsEach: 2, linked: 10, linkedLength: 60_000 };
const LEAST_BEARING = 0.7;

/** What one pattern is about. */
export interface Interest {
  topic: Topic;
  usedSkills: string[];
  /** A doc that the harvest found stale, relative to the project. */
  doc?: string;
}

/** All of it is redacted. */
export interface OwnFiles {
  /** Each skill's name and description. */
  skills: string[];
  files: (OwnFile & { excerpt: string[] })[];
}

type Skill = ReturnType<typeof listSkills>[number];

/** By use, then by words. A short name says more than a description, which holds some words by chance. */
function bearingOf({ name, description }: Skill, { topic, usedSkills }: Interest): number {
  const wanted = stemsOf(topic.slice(0, 5).join(' '));
  const title = stemsOf(topic[0] ?? '');
  const named = [...stemsOf(name.replace(/\W/g, ' '))];
  const stems = unique([...named, ...stemsOf(description)]);
  const uses = usedSkills.filter((used) => used.split(':').at(-1) === name.split(':').at(-1)).length;
  const fit = stems.filter((stem) => wanted.has(stem)).length / Math.log(stems.length + 3);
  return Math.min(uses, 3) + fit + (2 * named.filter((stem) => title.has(stem)).length) / Math.max(1, named.length);
}

/** The Markdown files that the rules name, the most often named first, after the guide for contributors. */
function linkedDocs(project: string, rules: readonly string[]): string[] {
  const named = rules.flatMap((file) =>
    ((disk.text(file) ?? '').match(/(?<![\p{L}\p{N}./_-])[\p{L}\p{N}./_-]+\.md\b/gu) ?? []).flatMap((name) =>
      unique([path.dirname(file), project].map((folder) => path.join(folder, name))),
    ),
  );
  const mentions = (doc: string) => named.filter((one) => one === doc).length;
  const guides = ['.', '.github', 'docs'].map((folder) => path.join(project, folder, 'CONTRIBUTING.md'));
  return unique([...guides, ...unique(named).sort((a, b) => mentions(b) - mentions(a))]);
}

export async function ownFilesOf(
  pantry: Pantry,
  project: string | null,
  interests: readonly Interest[],
): Promise<OwnFiles> {
  // A repository may be a stranger's, and a link or import in it may lead to any file on this machine.
  const isOwn = (file: string) =>
    (project === null || orElse(false, () => isInside(writeTarget(project), writeTarget(file)))) && !!disk.text(file);
  const skills = listSkills(pantry, project)
    .filter(({ file, fromPlugin }) => fromPlugin || isOwn(file))
    .map((skill) => ({ ...skill, bearings: interests.map((interest) => bearingOf(skill, interest)) }))
    .sort((a, b) => Math.max(...b.bearings) - Math.max(...a.bearings))
    .slice(0, MOST.skills);
  const editable = skills.filter(({ fromPlugin }) => !fromPlugin);
  // Each pattern chooses its own, or the skills of the most frequent would crowd out the rest.
  const skillsOf = interests.map((_, place) =>
    editable
      .map(({ file, bearings }) => ({ file, bearing: bearings[place] ?? 0 }))
      .filter(({ bearing }) => bearing > LEAST_BEARING)
      .sort((a, b) => b.bearing - a.bearing)
      .slice(0, MOST.skillsEach)
      .map(({ file }) => file),
  );
  const bearing = unique(skillsOf.flat());

  const rules = ruleFiles(pantry, project).filter(isOwn);
  const stale = interests.flatMap(({ doc }) => (project && doc ? path.join(project, doc) : [])).filter(isOwn);
  const linked = (project === null ? [] : linkedDocs(project, rules))
    .filter((file) => !rules.includes(file) && isOwn(file) && (disk.text(file) ?? '').length <= MOST.linkedLength)
    .slice(0, MOST.linked);
  const budgetOf = (file: string) => {
    if (rules.includes(file)) return BUDGET.rules / (rules.indexOf(file) + 1) / (rules.length > 2 ? 2 : 1);
    if (bearing.includes(file)) return Math.min(BUDGET.skill, BUDGET.skills / bearing.length);
    return stale.includes(file) ? BUDGET.doc : 0;
  };
  const topicsOf = (file: string) =>
    interests
      .filter((_, place) => !bearing.includes(file) || skillsOf[place]?.includes(file))
      .map(({ topic }) => topic);

  const files = unique([...rules, ...bearing, ...stale, ...linked, ...editable.map(({ file }) => file)]);
  const clean = await redacted(pantry, {
    files: files.map((file) => ({ name: portablePath(pantry, project, file), text: disk.text(file) ?? '' })),
    skills: skills.map(({ name, description }) => `${name}: ${description}`),
  });
  return {
    skills: clean.skills,
    files: clean.files.map((one, place) => {
      const file = files[place] ?? '';
      return { ...one, excerpt: budgetOf(file) > 0 ? excerptOf(one.text, topicsOf(file), budgetOf(file)) : [] };
    }),
  };
}
