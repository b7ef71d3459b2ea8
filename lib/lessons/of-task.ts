import type { Pantry } from '../pantry/pantry';
import type { Location } from '../projects/locate';
import { type Lesson, titleOf } from './lesson';
import { loadLessons } from './load';

/** For a task's report: the lessons that its sessions wrote down or confirmed, each as "K-0001: its first line". */
export function lessonsOfTask(pantry: Pantry, location: Location, sessions: readonly string[]) {
  const isFrom = ({ session, evidence }: Lesson) =>
    sessions.some((id) => id === session || evidence.some((line) => line.endsWith(`in session ${id}`)));
  const lessons = loadLessons(pantry, location).lessons.filter(isFrom);
  const named = (status: Lesson['status']) =>
    lessons.filter((lesson) => lesson.status === status).map((lesson) => `${lesson.id}: ${titleOf(lesson)}`);
  return { confirmed: named('confirmed'), guesses: named('guess') };
}
