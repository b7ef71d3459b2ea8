import type { LeftOut } from '@/db/schema';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { loadForgotten } from './forgotten';

/** The test for whether a session is neither stored nor shown: it, its parent or its place is forgotten or excluded. */
export function loadLeftOut(pantry: Pantry): (session: LeftOut) => boolean {
  const isForgotten = loadForgotten(pantry);
  return ({ id, project, cwd, parent }) =>
    isForgotten({ id, project }) ||
    (project !== null &&
      clonesOf(pantry)
        .of(project)
        .some((clone) => isForgotten({ id, project: clone }))) ||
    isForgotten({ id: parent ?? id, project: cwd }) ||
    isMarked(pantry, project, 'excluded') ||
    isMarked(pantry, cwd, 'excluded');
}
