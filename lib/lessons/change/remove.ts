import fs from 'node:fs';
import path from 'node:path';
import { uniqueBy } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { setFields } from '@/lib/base/files/front-matter';
import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { archiveLesson, readArchive } from '../files/archive';
import { removeFromList } from '../files/front-matter-lists';
import { refreshIndexes } from '../files/generate';
import { type Lesson, titleOf } from '../files/lesson';
import { type LoadedLessons, loadAllLessons } from '../files/load';
import { lessonPlaces, rootOf, shownPath } from '../files/places';
import { requireLesson } from '../judge/list';
import { saveLesson } from './save';

export interface MovedLesson {
  id: string;
  title: string;
  /** Where it is now: relative to the checkout, or starting with `~/`. */
  file: string;
}

export function describeMoved(pantry: Pantry, { checkout }: Location, lesson: Lesson, file = lesson.file): MovedLesson {
  return { id: lesson.id, title: titleOf(lesson), file: shownPath(pantry, checkout, file) };
}

/** Nothing is deleted. A lesson that shares its file with others is marked where it stands. */
export function removeLesson(pantry: Pantry, location: Location, id: string): MovedLesson {
  const lesson = requireLesson(loadAllLessons(pantry, location).lessons, id);
  if (lesson.origin === 'library' || lesson.origin === 'inline') {
    saveLesson(pantry, lesson, (markdown) => setFields(markdown, { status: 'archived', was: lesson.status }));
    return describeMoved(pantry, location, lesson);
  }
  guardDemo(pantry.env, { touch: lesson.file });
  const file = archiveLesson(pantry, lesson);
  refreshIndexes(rootOf(file));
  return describeMoved(pantry, location, lesson, file);
}

/** What can be restored: the archived lessons, and those that their status silences. */
export function removedLessons(
  pantry: Pantry,
  location: Location,
  loaded: Omit<LoadedLessons, 'problems'>,
  archive: Lesson[] = readArchive(pantry, location),
): Lesson[] {
  const live = new Set(loaded.lessons.map(({ id }) => id));
  return uniqueBy([...loaded.retired, ...archive], ({ id }) => id).filter(({ id }) => !live.has(id));
}

/** Undoes a removal, or what a clean-up archived. It never replaces a lesson. */
export function restoreLesson(pantry: Pantry, location: Location, id: string): MovedLesson {
  const loaded = loadAllLessons(pantry, location);
  const isIt = (lesson: Lesson) => lesson.id.toLowerCase() === id.trim().toLowerCase();
  if (loaded.lessons.some(isIt)) throw new PantryError('conflict', `There is a lesson ${id} already.`);
  const lesson = removedLessons(pantry, location, loaded).find(isIt);
  if (!lesson)
    throw new PantryError(
      'not-found',
      `No lesson ${id} was removed here. List those with: pantry-signals lessons --removed`,
    );

  let { file } = lesson;
  if (!loaded.retired.includes(lesson)) {
    guardDemo(pantry.env, { touch: file });
    file = path.join(lessonPlaces(rootOf(file)).knowledge, path.basename(file).replace(/(?<=\d)\.\d+\.md$/, '.md'));
    if (statIfExists(file)) throw new PantryError('conflict', `${file} is in the way. Move it first.`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.renameSync(lesson.file, file);
    refreshIndexes(rootOf(file));
  }
  if (lesson.isRetired) {
    saveLesson(pantry, { ...lesson, file }, (markdown) =>
      setFields(markdown, { status: lesson.status, was: undefined }),
    );
  }
  // Its firings would count for both.
  const heir = loaded.lessons.find(({ merged }) => merged.includes(lesson.id));
  if (heir) saveLesson(pantry, heir, ({ frontMatter }) => removeFromList(frontMatter, ['merged'], lesson.id));
  return describeMoved(pantry, location, lesson, file);
}
