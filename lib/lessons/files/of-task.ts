import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Lesson, titleOf } from './lesson';
import { loadLessons } from './load';

/** For a task's report: the confirmed lessons that its sessions wrote or confirmed, each as "K-0001: its title". */
export function lessonsOfTask(pantry: Pantry, location: Location, sessions: readonly string[]) {
  const isFrom = ({ session, evidence }: Lesson) =>
    sessions.some((id) => id === session || evidence.some((line) => line.endsWith(`in session ${id}`)));
  const { lessons } = loadLessons(pantry, location);
  const confirmed = lessons.filter((lesson) => lesson.status === 'confirmed' && isFrom(lesson));
  return { confirmed: confirmed.map((lesson) => `${lesson.id}: ${titleOf(lesson)}`) };
}
