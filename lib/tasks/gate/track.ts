// Keeps a session's state in step with its hooks.

import { DAY } from '@/lib/base/time';
import type { Visit } from './hook-call';
import {
  changeState,
  markActive,
  newState,
  readableStates,
  readState,
  type SessionState,
  type StateChange,
} from './state';

/** Notes a change. If it cannot be stored, this run of the hook still goes by it. */
export function note(visit: Visit, state: SessionState, change: StateChange): SessionState {
  return visit.attempt(() => changeState(visit, state, change)) ?? { ...state, ...change };
}

/** A fork is nearly always of the session that was last active. That stands until the harness says better. */
function lastActive(visit: Visit): string | undefined {
  const { pantry, harness, event } = visit;
  return readableStates(visit, pantry.now() - DAY).find(
    (other) => other.harness === harness.id && other.parent === undefined && other.session !== event.session,
  )?.session;
}

function forkedFrom(visit: Visit, of: string | undefined, sure: boolean): StateChange {
  return of === undefined ? {} : { fork: { of, sure }, skipping: readState(visit, of)?.skipping ?? false };
}

/** Asks the harness where the session came from. At its start the transcript may not be there to ask. */
function trace(visit: Visit, state: SessionState): StateChange {
  const { event } = visit;
  const isGuess = state.fork?.sure === false;
  if (event.parent !== undefined || (state.traced && !isGuess && event.type !== 'start')) return {};

  const { forkOf, scripted = false } = event.origin();
  const change: StateChange = {};
  if (scripted !== (state.scripted ?? false)) change.scripted = scripted;
  if (!state.traced && event.type !== 'start') change.traced = true;
  if (forkOf !== undefined && !state.fork?.sure) {
    const source = forkedFrom(visit, forkOf, true);
    // A skip that the owner typed or ended in the fork itself outranks the source's.
    const keepsOwnSkip = state.traced && (state.skipping || state.fork?.of === forkOf);
    return { ...change, ...source, ...(keepsOwnSkip && { skipping: state.skipping }) };
  }
  const isUnnamedFork = event.type === 'start' && event.source === 'fork' && !state.fork;
  return isUnnamedFork ? { ...change, ...forkedFrom(visit, lastActive(visit), false) } : change;
}

/** The state of the session that this event belongs to, brought up to date. Throws if it cannot be read. */
export function track(visit: Visit): SessionState {
  const { event, harness, location, pantry } = visit;
  const stored = readState(visit, event.session);
  const state =
    stored ??
    newState({ session: event.session, harness: harness.id, checkout: location.checkout, startedAt: pantry.now() });
  const change = event.type === 'close' ? {} : trace(visit, state);
  if (event.parent !== state.parent && event.parent !== undefined) change.parent = event.parent;
  if (state.closed && event.type !== 'close') change.closed = false;
  const current = stored && Object.keys(change).length === 0 ? stored : note(visit, state, change);
  visit.attempt(() => markActive(visit, event.session));
  return current;
}
