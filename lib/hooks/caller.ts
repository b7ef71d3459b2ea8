// Works out which session and project a command or an MCP call belongs to.

import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { currentSession, enclosingHarnesses, seenSession } from '@/lib/tasks/gate/agreement';
import { readState } from '@/lib/tasks/gate/state';

export interface Claim {
  session?: string;
  harness?: string;
}

/** When hooks first saw the session, else now. */
export function sessionStart(pantry: Pantry, { project }: Location, session: string): number {
  try {
    return readState({ pantry, project }, session)?.startedAt ?? pantry.now();
  } catch {
    return pantry.now(); // A sandbox may hide the data folder, and the date only names a file.
  }
}

/** What the caller said, filled in from what hooks saw and from the environment. The rest is `UNKNOWN`. */
export function identifyCaller(pantry: Pantry, location: Location, claim: Claim): Required<Claim> {
  const harness = claim.harness?.trim().toLowerCase();
  const found =
    claim.session === undefined
      ? currentSession(pantry, location, harness)
      : seenSession({ pantry, project: location.project }, claim.session);
  const named = pantry.harnesses.find(({ wire }) => wire?.shell.session.some((variable) => pantry.env[variable]));
  return {
    session: found?.session ?? claim.session ?? UNKNOWN,
    harness: harness ?? found?.harness ?? named?.id ?? enclosingHarnesses(pantry)[0] ?? UNKNOWN,
  };
}
