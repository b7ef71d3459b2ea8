import path from 'node:path';
import { eq } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { isInside, slugify } from '@/lib/base/files/names';
import { loadProjectSettings, PROJECT_SETTINGS_FILE } from '@/lib/core/config/project-settings';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { placeRule, type Readers } from '@/lib/core/rules/placement';
import { Rulebook } from '@/lib/core/rules/rulebook';
import { placesOf, scopeOf } from '@/lib/core/skills/places';
import type { ProposalPlan } from './proposal';

type Subject = Pick<ProposalPlan, 'id' | 'project' | 'change' | 'evidence'>;

/** Who has to read the change: each harness that has sessions in the proposal's scope. */
export function readersOf(pantry: Pantry, { project, evidence }: Subject): Readers {
  const inScope = project === null ? undefined : eq(sessions.project, clonesOf(pantry).projectOf(project));
  const rows = openIndex(pantry).selectDistinct({ harness: sessions.harness }).from(sessions).where(inScope).all();
  const used = new Set([...rows, ...evidence].map(({ harness }) => harness));
  const inUse = pantry.harnesses.filter(({ id }) => used.has(id));
  return { inUse: inUse.length > 0 ? inUse : pantry.harnesses, known: pantry.harnesses };
}

/** As few places as reach every harness: one that reads another's folder needs no copy of its own. */
function reachingAll(choices: string[][]): string[] {
  const chosen: string[] = [];
  for (const places of choices.toSorted((a, b) => a.length - b.length)) {
    if (places[0] && !places.some((place) => chosen.includes(place))) chosen.push(places[0]);
  }
  return chosen.sort();
}

export function skillName({ id }: Pick<ProposalPlan, 'id'>, name: string): string {
  return slugify(name) || id;
}

/** The file that the project's settings name for this kind of rule, such as `VOICE.md`. */
export function guideOf(pantry: Pantry, { change, project }: Subject): string | undefined {
  if (change.type !== 'rule' || project === null) return undefined;
  const name = loadProjectSettings(pantry.config, project).files[change.file];
  return name && path.join(project, name);
}

/** The rules files that have to name the proposal's guide before every harness in use will read it. */
export function pointerFiles(pantry: Pantry, plan: Subject): string[] {
  const guide = guideOf(pantry, plan);
  if (!guide) return [];
  const book = new Rulebook(pantry, plan.project).having(guide);
  const readers = readersOf(pantry, plan);
  return placeRule(book, { ...readers, inUse: readers.inUse.filter((harness) => !book.leadsTo(harness, guide)) });
}

/** The files that a proposal would change, as absolute paths. */
export function targetFiles(pantry: Pantry, plan: Subject): string[] {
  const { change, project } = plan;
  const { files } = loadProjectSettings(pantry.config, project);
  const base = project ?? pantry.home;
  switch (change.type) {
    case 'skill': {
      const folders = reachingAll(
        readersOf(pantry, plan).inUse.map((harness) => placesOf(pantry, harness, project).skills),
      );
      return folders.map((folder) => path.join(folder, skillName(plan, change.name), 'SKILL.md'));
    }
    case 'rule': {
      const guide = guideOf(pantry, plan);
      return guide ? [guide] : placeRule(new Rulebook(pantry, project), readersOf(pantry, plan));
    }
    case 'note':
      return [path.join(base, change.path ?? path.join(files.notes, `${slugify(change.topic) || plan.id}.md`))];
    case 'permission':
      return [
        ...(change.text === '' ? [] : placeRule(new Rulebook(pantry, project), readersOf(pantry, plan))),
        ...readersOf(pantry, plan).inUse.flatMap(
          ({ permissions }) => permissions?.file(scopeOf(pantry, project)) ?? [],
        ),
      ];
    case 'edit':
    case 'use-existing':
      return [
        change.path.startsWith('~/')
          ? path.join(pantry.userHome, change.path.slice(2))
          : path.resolve(base, change.path),
      ];
    case 'lesson':
      return [path.join(project ?? pantry.userHome, '.ai')];
    case 'tidy-step':
      return project === null || change.coveredBy ? [] : [path.join(project, PROJECT_SETTINGS_FILE)];
    case 'hook':
      return [];
  }
}

/** A path as a repository may hold it: relative to the project, or starting with `~/`. */
export function portablePath({ userHome }: Pantry, project: string | null, file: string): string {
  const relativeTo = (folder: string) => path.relative(folder, file).split(path.sep).join('/');
  if (project !== null && isInside(project, file)) return relativeTo(project);
  return isInside(userHome, file) ? `~/${relativeTo(userHome)}` : file;
}

export function touchedPaths(pantry: Pantry, plan: Subject): string[] {
  return targetFiles(pantry, plan).map((file) => portablePath(pantry, plan.project, file));
}
