import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import type { Lesson } from './lesson';
import { checkoutsOf, readLessonFolder } from './load';
import { lessonPlaces, rootOf } from './places';
import { Reader } from './reader';

/** Moves a lesson's file to the `.ai/archive` beside it, unchanged. Its time says when. Moving it back restores it. */
export function archiveLesson(pantry: Pantry, { file }: Lesson): string {
  const folder = lessonPlaces(rootOf(file)).archive;
  const { name } = path.parse(file);
  // Without the comment, the bundler takes this for a file that the dashboard needs, and traces the whole project.
  const placeFor = (stem: string) => path.join(/* turbopackIgnore: true */ folder, `${stem}.md`);
  let target = placeFor(name);
  for (let copy = 2; statIfExists(target); copy++) target = placeFor(`${name}.${copy}`);
  fs.mkdirSync(folder, { recursive: true });
  fs.renameSync(file, target);
  fs.lutimesSync(target, new Date(pantry.now()), new Date(pantry.now()));
  return target;
}

/** The project's archived lessons and the owner's, the latest first. */
export function readArchive(pantry: Pantry, location: Location): (Lesson & { archivedAt: number })[] {
  return unique([...checkoutsOf(pantry, location), pantry.userHome])
    .flatMap((root) =>
      readLessonFolder(new Reader(), lessonPlaces(root).archive, root === pantry.userHome ? 'user' : 'project'),
    )
    .map((lesson) => ({ ...lesson, archivedAt: statIfExists(lesson.file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.archivedAt - a.archivedAt);
}
