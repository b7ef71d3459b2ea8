// A guide is a long lesson that is named when work starts, and that the agent reads for itself.
import path from 'node:path';
import { entriesOf, tryGit } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Contract, emptyContract } from '@/lib/tasks/contract/contract';
import { filesOutsideScope, pathsIn } from '@/lib/tasks/contract/scope';
import type { Trigger, TriggerOn } from '../files/lesson';
import { parseLesson } from '../files/lesson-file';
import { isLessonName } from '../files/load';
import { lessonPlaces, shownPath } from '../files/places';
import { Reader } from '../files/reader';
import { matcherOf } from '../fire/match';

export const NONE_APPLIES = 'none applies';

export interface GuideRoute {
  /** For the contract: `.ai/guides/testing.md (topic: flaky)`, or `none applies (no-match)`. */
  guides: string[];
  warnings: string[];
}

function readGuides(reader: Reader, folder: string) {
  const files = reader.list(folder).flatMap((name) => (isLessonName(name) ? path.join(folder, name) : []));
  return files.flatMap((file) => {
    const guide = reader.parse(file, (text) => {
      const read = parseLesson(text, { origin: 'project', file, entry: 0, defaults: { id: file, scope: 'project' } });
      if (read.isRetired || read.triggers.some(({ on }) => on !== 'error')) return read;
      throw new Error('It covers nothing. Under "triggers:", indent a list named files, topics or commands.');
    });
    return guide && !guide.isRetired ? guide : [];
  });
}

/** The text of each guide on the route that a worktree lacks, since it is not committed as it now reads. */
export function guidesMissingFrom(pantry: Pantry, checkout: string, worktree: string, route: string[] = []): string[] {
  const reader = new Reader();
  const folder = lessonPlaces(checkout).guides;
  return reader.list(folder).flatMap((name) => {
    const shown = shownPath(pantry, checkout, path.join(folder, name));
    if (!route.some((guide) => guide.startsWith(`${shown} (`))) return [];
    const [text, there] = [checkout, worktree].map((top) => reader.parse(path.join(top, shown), String));
    return text && text !== there ? [`${shown}:`, text] : [];
  });
}

/** The paths that the scope names, and the files under them: `web` takes in `*.tsx` only if it holds one. */
async function filesInScope({ env }: Pantry, { checkout, gitDir }: Location, contract: Contract): Promise<string[]> {
  // A scope of everything says nothing about the work, and would bring every guide.
  const scope = contract.scope.flatMap(pathsIn).filter((name) => /[^*/]/.test(name));
  if (scope.length === 0 || !gitDir) return scope;
  // Without git the task must still start, and it warns of that itself.
  const listed = await tryGit({ cwd: checkout, env }, ['ls-files', '-z', '-co', '--exclude-standard']).catch(
    () => null,
  );
  const files = entriesOf(listed?.stdout ?? '', '\0');
  const outside = new Set(filesOutsideScope({ ...contract, scope: scope.map((name) => `\`${name}\``) }, files));
  return [...scope, ...files.filter((file) => !outside.has(file))];
}

/** The guides whose triggers the work meets, each with the first reason that holds. */
export async function routeGuides(pantry: Pantry, location: Location, work: Partial<Contract>): Promise<GuideRoute> {
  const reader = new Reader();
  const all = readGuides(reader, lessonPlaces(location.checkout).guides);
  const { goal = '', type, scope = [], outOfScope = [], checks = [] } = work;
  const files = all.length > 0 ? await filesInScope(pantry, location, { ...emptyContract(), scope, outOfScope }) : [];
  const reasons: [code: string, on: TriggerOn, texts: string[]][] = [
    ['scope', 'file', files],
    ['goal-path', 'file', pathsIn(goal)],
    ['topic', 'topic', [goal, type ?? '']],
    ['check', 'command', checks],
  ];
  const reasonFor = (triggers: Trigger[]) =>
    reasons.flatMap(([code, on, texts]) => {
      const met = triggers.find((trigger) => {
        const matches = matcherOf([trigger]);
        return texts.some((text) => matches({ on, text }));
      });
      return met ? `${code}: ${met.match}` : [];
    })[0];
  const shown = (file: string) => shownPath(pantry, location.checkout, file);
  const guides = [
    ...all.flatMap(({ file, triggers }) => {
      const reason = reasonFor(triggers);
      return reason ? `${shown(file)} (${reason})` : [];
    }),
    // Nobody can tell that it does not apply.
    ...reader.problems.map((problem) => `${shown(problem.path)} (unreadable)`),
  ];
  return {
    guides: guides.length > 0 ? guides : [`${NONE_APPLIES} (${all.length > 0 ? 'no-match' : 'no-guides'})`],
    warnings: reader.problems.map((problem) => `${shown(problem.path)}: ${problem.reason}`),
  };
}
