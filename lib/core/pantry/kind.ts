import { PantryError } from '@/lib/base/errors';

/** What the rules know about a kind. Its detector is the harvest's business. */
export interface Kind {
  id: string;
  /** Its place in the unlocking order. */
  order: number;
  notices: string;
  proposes: string;
  /** Corrections and friction are logged at once; a request only when a second session has it. */
  logsAtOnce: boolean;
  /** For the session prompt: how to do this kind of work well. */
  guidance: string[];
  /** Why a kind may have gone quiet, for the owner to check. */
  silenceCauses: string[];
}

export function requireKind(kinds: readonly Kind[], id: string): Kind {
  const kind = kinds.find((candidate) => candidate.id === id.trim().toLowerCase());
  if (!kind)
    throw new PantryError(
      'usage',
      `There is no kind "${id}". The kinds are ${kinds.map((known) => known.id).join(', ')}.`,
    );
  return kind;
}
