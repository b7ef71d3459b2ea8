import { messageOf, type Problem, systemCode } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import { recordedProjects } from '@/lib/core/record/record';
import { judgeFirings } from '@/lib/lessons/judge/judge-firings';
import { noteSpans } from '@/lib/lessons/judge/spans-seen';
import type { Stage } from './stage';

/** Judges whether each lesson that fired helped. An idle project costs a few file checks. */
export const judgeLessons: Stage = (pantry) =>
  recordedProjects(pantry)
    .filter((project) => !isMarked(pantry, project, 'excluded'))
    .flatMap((project): Problem[] => {
      try {
        noteSpans(pantry, project);
        return judgeFirings(pantry, project);
      } catch (error) {
        // The harvest repairs a damaged index, if it hears of it.
        if (systemCode(error)?.startsWith('SQLITE')) throw error;
        return [{ path: project, reason: `its lessons were not judged: ${messageOf(error)}` }];
      }
    });
