// What the Lessons page shows.
import { sessions } from '@/db/schema';
import { compareText, unique, uniqueBy } from '../collections/collections';
import { isMarked } from '../config/config';
import { PantryError, type Problem } from '../errors/errors';
import { listFolder, statIfExists } from '../files/text';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import { readConnection } from '../projects/connection';
import { type Location, locateProject } from '../projects/locate';
import { recordedProjects } from '../record/record';
import { loadForgotten } from '../sessions/forgotten';
import { type CleanupItem, planCleanup } from './cleanup';
import { readShelf, type ScoredLesson, scoreLessons } from './list';
import { lessonPlaces } from './places';
import { Reader } from './reader';
import { type ErrorWeek, repeatErrorRate } from './repeat-rate';

export interface Overview {
  project: string;
  /** Whether `init` has put in the hooks that fire lessons. */
  isConnected: boolean;
  /** The most often fired first. */
  lessons: ScoredLesson[];
  weeks: ErrorWeek[];
  cleanup: CleanupItem[];
  problems: Problem[];
}

/** The known projects that keep lessons or could fire the owner's, those with the most lessons first. */
export function projectsWithLessons(pantry: Pantry, problems: Problem[] = []): string[] {
  const indexed = openIndex(pantry).selectDistinct({ project: sessions.project }).from(sessions).all();
  const known = unique([...recordedProjects(pantry, problems), ...indexed.flatMap(({ project }) => project ?? [])]);
  const isForgotten = loadForgotten(pantry);
  const ownerHasLessons = statIfExists(lessonPlaces(pantry.userHome).folder) !== null;
  const reader = new Reader();
  const sized = known
    .filter((project) => !isMarked(pantry, project, 'excluded') && !isForgotten({ id: '', project }))
    .flatMap((project) => {
      const size = reader.attempt(project, () => {
        const { folder, knowledge } = lessonPlaces(project);
        if (statIfExists(folder)) return listFolder(knowledge).length;
        return ownerHasLessons && statIfExists(project) ? 0 : null;
      });
      return size === null ? [] : [{ project, size }];
    });
  problems.push(...reader.problems);
  return sized.sort((a, b) => b.size - a.size || compareText(a.project, b.project)).map(({ project }) => project);
}

/** For a project that a request names: only one on the page's own list may be read or changed. */
export function requireLessonProject(pantry: Pantry, project: string): Location {
  if (projectsWithLessons(pantry).includes(project)) return locateProject(project);
  throw new PantryError('not-found', `${project} is not a known project with lessons.`);
}

export function readOverview(pantry: Pantry, location: Location): Overview {
  const { project } = location;
  const shelf = readShelf(pantry, location);
  const cleanup = planCleanup(pantry, project);
  return {
    project,
    isConnected: readConnection(location) !== null,
    lessons: scoreLessons(pantry, location, shelf).sort((a, b) => (b.fired ?? 0) - (a.fired ?? 0)),
    weeks: repeatErrorRate(pantry, project, shelf.lessons),
    cleanup: cleanup.items,
    problems: uniqueBy(cleanup.problems, ({ path, reason }) => path + reason),
  };
}
