import { guardDemo } from '@/lib/base/files/demo-guard';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Change, editLesson, writeEdits } from '../files/edit';
import { refreshIndexes } from '../files/generate';
import type { Lesson } from '../files/lesson';
import { rootOf } from '../files/places';

/** Changes a lesson in its file, and brings the generated files beside it in step. */
export function saveLesson(pantry: Pantry, lesson: Lesson, change: Change): void {
  guardDemo(pantry.env, { touch: lesson.file });
  writeEdits([editLesson(lesson, change)]);
  if (lesson.origin !== 'library') refreshIndexes(rootOf(lesson.file));
}
