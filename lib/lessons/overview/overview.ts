// What the Lessons page shows.

import { sessions } from '@/db/schema';
import { compareText, unique, uniqueBy } from '@/lib/base/collections';
import { PantryError, type Problem } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readConnection } from '@/lib/core/projects/connection';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { recordedProjects } from '@/lib/core/record/record';
import { cloneOfSession } from '@/lib/history/sessions/clone';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { describeMoved, type MovedLesson, removedLessons } from '../change/remove';
import { type CleanupItem, planCleanup } from '../cleanup/cleanup';
import { readArchive } from '../files/archive';
import { checkoutsOf } from '../files/load';
import { lessonPlaces } from '../files/places';
import { Reader } from '../files/reader';
import { readShelf, type ScoredLesson, scoreLessons } from '../judge/list';
import { type ErrorWeek, repeatErrorRate } from '../judge/repeat-rate';

export interface Overview {
  project: string;
  /** Whether `init` has put in the hooks that fire lessons. */
  isConnected: boolean;
  /** The most often fired first. */
  lessons: ScoredLesson[];
  removed: MovedLesson[];
  weeks: ErrorWeek[];
  cleanup: CleanupItem[];
  problems: Problem[];
}

/** The known projects that are still there, those with the most lessons first. */
export function lessonProjects(pantry: Pantry, problems: Problem[] = []): string[] {
  const indexed = openIndex(pantry).selectDistinct({ project: cloneOfSession }).from(sessions).all();
  const known = unique([...recordedProjects(pantry, problems), ...indexed.flatMap(({ project }) => project ?? [])]);
  const isForgotten = loadForgotten(pantry);
  const reader = new Reader();
  const sized = known
    .filter((project) => !isMarked(pantry, project, 'excluded') && !isForgotten({ id: '', project }))
    .flatMap((project) => {
      const size = reader.attempt(project, () => {
        if (!statIfExists(project)) return null;
        return unique(
          checkoutsOf(pantry, locateProject(project)).flatMap((root) => listFolder(lessonPlaces(root).knowledge)),
        ).length;
      });
      return size === null ? [] : [{ project, size }];
    });
  problems.push(...reader.problems);
  return sized.sort((a, b) => b.size - a.size || compareText(a.project, b.project)).map(({ project }) => project);
}

/** For a project that a request names: only one on the page's own list may be read or changed. */
export function requireLessonProject(pantry: Pantry, project: string): Location {
  guardDemo(pantry.env, { touch: project });
  if (lessonProjects(pantry).includes(project)) return locateProject(project);
  throw new PantryError('not-found', `${project} is not a known project.`);
}

export function readOverview(pantry: Pantry, location: Location): Overview {
  const { project } = location;
  const shelf = readShelf(pantry, location);
  const cleanup = planCleanup(pantry, project, shelf);
  const archive = readArchive(pantry, location);
  return {
    project,
    isConnected: readConnection(location) !== null,
    lessons: scoreLessons(pantry, location, shelf).sort((a, b) => (b.fired ?? 0) - (a.fired ?? 0)),
    removed: removedLessons(pantry, location, shelf, archive).map((lesson) => describeMoved(pantry, location, lesson)),
    weeks: repeatErrorRate(pantry, project, [...shelf.lessons, ...archive]),
    cleanup: cleanup.items,
    problems: uniqueBy(cleanup.problems, ({ path, reason }) => path + reason),
  };
}
