import { listSkills } from '@/lib/core/skills/catalog';
import { failureModeEdits, skillsAbout } from '../add/failure-mode';
import { writeEdits } from '../files/edit';
import { advice, type Chore, isOwnedBy, type Site } from './item';

/** Confirmed lessons about a procedure whose skill does not name them yet. */
export function missingFailureModes(site: Site): Chore[] {
  const skills = listSkills(site.pantry, site.location.checkout);
  return site.lessons
    .filter((lesson) => isOwnedBy(site, lesson) && lesson.status === 'confirmed' && !lesson.expired)
    .filter((lesson) => failureModeEdits(skills, lesson).length > 0)
    .map((lesson) => {
      const name = skillsAbout(skills, lesson)[0]?.name;
      return {
        ...advice('skill', lesson.id, [lesson], `${lesson.id} is about what the skill "${name}" does.`),
        action: 'Add it to that skill as a known failure mode',
        carryOut: () => writeEdits(failureModeEdits(skills, lesson)),
      };
    });
}
