import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { listProposals } from '@/lib/signals/proposals/list';

const MAX_QUOTES = 3;

/** What an agent may see. Whatever it reads goes to a model, so it gets no quote from another project. */
export function proposalsFor(pantry: Pantry, location: Location, all: boolean | undefined) {
  const mayQuote = !isMarked(pantry, location.project, 'private');
  return listProposals(pantry, { all })
    .filter(({ project }) => project === null || project === location.project)
    .map(({ id, kind, status, title, project, sessions, evidence }) => ({
      ...{ id, kind, status, title, project, sessions },
      evidence: evidence
        .filter((sighting) => mayQuote && sighting.project === location.project)
        .slice(0, MAX_QUOTES)
        .map(({ session, harness, at, quote }) => ({ session, harness, at, quote })),
    }));
}
