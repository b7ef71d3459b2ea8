// For commands that an agent runs. Nothing here writes, and a data folder out of reach reads as "not known".

import { DAY } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { lineageOf, readableStates, readState, type Scope, topOf } from './state';

/** A session that never reported its close stops counting as active after this long. */
const ACTIVE_FOR = DAY / 2;

export interface CurrentSession {
  session: string;
  harness: string;
}

function ifReadable<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null; // `doctor` and the gate report an unreadable state. A command can do without it.
  }
}

/**
 * Whether the owner spoke between the gate's question and the definition of done (`agreed`) or not (`self-set`).
 * `null` if the gate never asked.
 */
export function agreementOf(pantry: Pantry, { project }: Location, session: string): 'agreed' | 'self-set' | null {
  const scope = { pantry, project };
  return ifReadable(() => {
    const state = readState(scope, session);
    const asked = state ? lineageOf(scope, state).filter(({ askedAt }) => askedAt !== undefined) : [];
    if (asked.length === 0) return null;
    return asked.some(({ ownerSpoke }) => ownerSpoke) ? 'agreed' : 'self-set';
  });
}

/** The top-level session behind this id, if hooks saw it in the project. */
export function seenSession(scope: Scope, session: string): CurrentSession | null {
  return ifReadable(() => {
    const state = readState(scope, session);
    return state && { session: topOf(scope, state).session, harness: state.harness };
  });
}

/** The top-level sessions that are open in the project, the most recently active first. */
export function activeSessions(scope: Scope): (CurrentSession & { checkout: string })[] {
  return (ifReadable(() => readableStates(scope, scope.pantry.now() - ACTIVE_FOR)) ?? [])
    .filter(({ parent, closed }) => parent === undefined && !closed)
    .map(({ session, harness, checkout }) => ({ session, harness, checkout }));
}

/** The harnesses whose shell this process runs in. There are several when one was started from another. */
export function enclosingHarnesses({ harnesses, env }: Pantry): string[] {
  return harnesses
    .filter(({ wire, shellMarkers = [] }) => (wire ? [wire.shell.marker] : shellMarkers).some((name) => env[name]))
    .map(({ id }) => id);
}

/**
 * The session that this command runs in: the one that the harness's own variable names, or else the only one that
 * hooks saw active here. A child gives its top-level session. With `harness`, no other harness is considered.
 */
export function currentSession(pantry: Pantry, location: Location, harness?: string): CurrentSession | null {
  const scope = { pantry, project: location.project };
  const candidates = pantry.harnesses.filter(({ id }) => harness === undefined || id === harness);
  const named = candidates.flatMap(({ id, wire }) => {
    const session = wire?.shell.session.map((variable) => pantry.env[variable]).find(Boolean);
    return session ? [{ session: seenSession(scope, session)?.session ?? session, harness: id }] : [];
  });
  if (named.length > 1) {
    // The innermost harness is the one whose hook has just let this command through.
    const latest = activeSessions(scope).find((active) => named.some(({ session }) => session === active.session));
    return named.find(({ session }) => session === latest?.session) ?? named[0] ?? null;
  }
  if (named[0]) return named[0];

  const possible = harness === undefined ? enclosingHarnesses(pantry) : [harness];
  const active = activeSessions(scope).filter((open) => possible.length === 0 || possible.includes(open.harness));
  const here = active.length > 1 ? active.filter(({ checkout }) => checkout === location.checkout) : active;
  const [only] = here;
  return only && here.length === 1 ? { session: only.session, harness: only.harness } : null;
}
