import { isMarked } from '@/lib/config/config';
import { messageOf, type Problem, systemCode } from '@/lib/errors/errors';
import { judgeFirings } from '@/lib/lessons/judge-firings';
import { recordedProjects } from '@/lib/record/record';
import type { Stage } from './stage';

/** Judges whether each lesson that fired helped. A project with no log of firings costs a few file checks. */
export const judgeLessons: Stage = (pantry) =>
  recordedProjects(pantry)
    .filter((project) => !isMarked(pantry, project, 'excluded'))
    .flatMap((project): Problem[] => {
      try {
        return judgeFirings(pantry, project);
      } catch (error) {
        // The harvest repairs a damaged index, if it hears of it.
        if (systemCode(error)?.startsWith('SQLITE')) throw error;
        return [{ path: project, reason: `its lessons were not judged: ${messageOf(error)}` }];
      }
    });
