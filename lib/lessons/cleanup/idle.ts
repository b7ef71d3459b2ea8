import { statIfExists } from '@/lib/base/files/text';
import { counted } from '@/lib/base/wording/counts';
import { archiveLesson } from '../files/archive';
import type { Lesson } from '../files/lesson';
import { shownPath } from '../files/places';
import { advice, type Chore, isOwnedBy, type Site } from './item';

const IDLE_TASKS = 20;

function archiving(site: Site, lesson: Lesson, chore: Chore, ticked = true): Chore {
  return {
    ...chore,
    action: `Move ${lesson.id} to .ai/archive`,
    ticked,
    carryOut: () => archiveLesson(site.pantry, lesson),
  };
}

export function idleLessons(site: Site, taskStarts: readonly number[]): Chore[] {
  return site.lessons
    .filter((lesson) => isOwnedBy(site, lesson) && !lesson.expired)
    .flatMap((lesson) => {
      const since = site.firingsOf(lesson).at(-1)?.at ?? lesson.created ?? statIfExists(lesson.file)?.mtimeMs;
      const tasks = taskStarts.filter((start) => start >= (since ?? 0)).length;
      if (tasks < IDLE_TASKS) return [];
      const canFire = lesson.triggers.length > 0;
      const reason = `${lesson.id} has not fired in ${counted(tasks, 'task')}.${canFire ? '' : ' It has no trigger.'}`;
      // A note with no trigger may still be read through the index.
      return [archiving(site, lesson, advice('archive', lesson.id, [lesson], reason), canFire)];
    });
}

export function expiredLessons(site: Site): Chore[] {
  return site.lessons
    .filter(({ expired }) => expired)
    .map((lesson) => {
      const reason = `${lesson.id} has expired: this project does not use ${lesson.scope.slice('lib:'.length)}.`;
      if (isOwnedBy(site, lesson)) return archiving(site, lesson, advice('expired', lesson.id, [lesson], reason));
      const file = shownPath(site.pantry, site.location.checkout, lesson.file);
      return advice('expired', lesson.id, [lesson], `${reason} Delete ${file} once no project does.`);
    });
}
