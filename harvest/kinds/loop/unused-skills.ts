// A skill whose description every session loads, and which none of them uses.
import path from 'node:path';
import { prepared } from '@/db/prepared';
import type { Pattern } from '@/harvest/drafting/pattern';
import { isInside } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import { entriesOf, tryGit } from '@/lib/base/git/run';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { counted } from '@/lib/base/wording/counts';
import { listSkills, type Skill } from '@/lib/core/skills/catalog';
import { placesOf } from '@/lib/core/skills/places';
import type { Harness } from '@/lib/harness/harness';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import type { Detector, History } from '../detector';
import { projectsOf } from '../moved-paths';
import { editOf, instructions, statementsIn, titleFrom } from '../statements';

/** With fewer, its occasion may just not have come. */
const QUIET_SESSIONS = 25;
/** A shorter description costs less than reading a proposal about it. */
const MIN_DESCRIPTION = 300;
const RECORDS_SKILLS = "select 1 from events where type = 'skill' and harness = ? limit 1";
const MENTIONED = `
  select 1 from events where instr(subject, :name) > 0
  union all select 1 from prompts where instr(text, :name) > 0 limit 1`;

/** When the skill last changed, or `null` if another file names it and so may rely on it. */
async function standsAloneSince({ pantry }: History, project: string | null, { name, file }: Skill) {
  const isOwn = (other: string) => isInside(path.dirname(file), other);
  if (instructions(pantry, project).some((line) => !isOwn(line.file) && line.text.includes(name))) return null;
  const ask = async (...args: string[]) =>
    project === null
      ? []
      : entriesOf((await tryGit({ cwd: project, env: pantry.env }, args).catch(() => null))?.stdout ?? '');
  const naming = await ask('grep', '-lIF', '-e', name);
  if (naming.some((other) => !isOwn(path.join(project ?? '', other)))) return null;
  const [committed] = await ask('log', '-1', '--format=%ct', '--', file);
  return committed ? Number(committed) * 1000 : (statIfExists(file)?.mtimeMs ?? null);
}

/** The costliest one alone: a list of them would crowd the inbox. */
async function unusedIn(
  history: History,
  project: string | null,
  harness: Harness,
  setting: string,
): Promise<Pattern[]> {
  const { pantry, db } = history;
  const sessions = [...history.sessions.values()]
    .filter(
      (one) => one.harness === harness.id && !one.parent && !one.scripted && (project ?? one.project) === one.project,
    )
    .sort((a, b) => a.startedAt - b.startedAt);
  if (sessions.length < QUIET_SESSIONS) return [];
  const folders = placesOf(pantry, harness, project).skills;
  const costly = listSkills(pantry, project)
    .filter(
      ({ file, description }) => description.length >= MIN_DESCRIPTION && folders.some((one) => isInside(one, file)),
    )
    // One that only the agent may call would be out of all reach.
    .filter(({ text }) => !/invoca/.test(splitFrontMatter(text).yaml.replace(/^(?:description:| ).*/gm, '')))
    .sort((a, b) => b.description.length - a.description.length);
  for (const skill of costly) {
    const { name, file, description } = skill;
    const line = statementsIn(pantry, project, file).find(({ text }) => text.startsWith('name:'));
    if (!line || prepared(db, MENTIONED).get({ name })) continue;
    const since = (await standsAloneSince(history, project, skill)) ?? Infinity;
    const quiet = sessions.filter(({ startedAt }) => startedAt > since);
    if (quiet.length < QUIET_SESSIONS) continue;
    // The same few sessions stand for all, so that no later one gets a signal for it.
    const occurrences = quiet.slice(QUIET_SESSIONS - MIN_SESSIONS, QUIET_SESSIONS).map(({ id, startedAt }) => ({
      source: `unused ${line.path} ${id}`,
      harness: harness.id,
      session: id,
      at: startedAt,
      pattern: `Loaded the description of a skill that is never used: ${name}`,
      quote: `Loaded the description of ${name}, and did not use it`,
    }));
    const gist = 'Load an unused skill only when it is called';
    const draft: Pattern['draft'] = () => ({
      title: titleFrom(`Load the unused skill "${name}" only when you call it`, gist),
      gist,
      why: `Its description of ${description.length} characters was loaded in ${counted(quiet.length, 'session')}, and it was used in none. It will still run as /${name}.`,
      weight: 0.5,
      change: editOf([line], (text) => `${text}\n${setting}`),
    });
    return [{ occurrences, draft }];
  }
  return [];
}

export const detectUnusedSkills: Detector = async (history) => {
  const patterns: Pattern[] = [];
  for (const harness of history.pantry.harnesses) {
    // With no use of any skill on record, silence proves nothing.
    if (!harness.manualSkill || !prepared(history.db, RECORDS_SKILLS).get(harness.id)) continue;
    for (const project of [null, ...projectsOf(history)])
      patterns.push(...(await unusedIn(history, project, harness, harness.manualSkill)));
  }
  return patterns;
};
