// Keeps a session's state in step with its hooks.

import { DAY } from '@/lib/base/time';
import { approval } from './approval';
import type { HookCall } from './hook-call';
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
export function note(call: HookCall, state: SessionState, change: StateChange): SessionState {
  return call.attempt(() => changeState(call, state, change)) ?? { ...state, ...change };
}

/** A fork is nearly always of the session that was last active. That stands until the harness says better. */
function lastActive(call: HookCall): string | undefined {
  const { pantry, harness, event } = call;
  return readableStates(call, pantry.now() - DAY).find(
    (other) => other.harness === harness.id && other.parent === undefined && other.session !== event.session,
  )?.session;
}

function forkedFrom(call: HookCall, of: string | undefined, sure: boolean): StateChange {
  return of === undefined ? {} : { fork: { of, sure }, skipping: readState(call, of)?.skipping ?? false };
}

/** Asks the harness where the session came from. At its start the transcript may not be there to ask. */
function trace(call: HookCall, state: SessionState): StateChange {
  const { event } = call;
  const isGuess = state.fork?.sure === false;
  if (event.parent !== undefined || (state.traced && !isGuess && event.type !== 'start')) return {};

  const { forkOf, scripted = false, openingPlan } = event.origin();
  const change: StateChange = {};
  if (scripted !== (state.scripted ?? false)) change.scripted = scripted;
  if (!state.traced && event.type !== 'start') change.traced = true;
  // A fork's transcript is a copy, and its source's plan covers it.
  if (openingPlan !== undefined && state.approved === undefined && forkOf === undefined && !state.fork) {
    Object.assign(change, approval(call, { ...state, ...change }, openingPlan));
  }
  if (forkOf !== undefined && !state.fork?.sure) {
    const source = forkedFrom(call, forkOf, true);
    // A skip that the owner typed or ended in the fork itself outranks the source's.
    const keepsOwnSkip = state.traced && (state.skipping || state.fork?.of === forkOf);
    return { ...change, ...source, ...(keepsOwnSkip && { skipping: state.skipping }) };
  }
  const isUnnamedFork = event.type === 'start' && event.source === 'fork' && !state.fork;
  return isUnnamedFork ? { ...change, ...forkedFrom(call, lastActive(call), false) } : change;
}

/** The state of the session that this event belongs to, brought up to date. Throws if it cannot be read. */
export function track(call: HookCall): SessionState {
  const { event, harness, location, pantry } = call;
  const stored = readState(call, event.session);
  const state =
    stored ??
    newState({ session: event.session, harness: harness.id, checkout: location.checkout, startedAt: pantry.now() });
  const change = event.type === 'close' ? {} : trace(call, state);
  if (event.parent !== state.parent && event.parent !== undefined) change.parent = event.parent;
  if (state.closed && event.type !== 'close') change.closed = false;
  // A child's plan goes to its parent, and not to the owner.
  if (event.approvedPlan !== undefined && event.parent === undefined) {
    Object.assign(change, approval(call, { ...state, ...change }, event.approvedPlan));
  }
  const current = stored && Object.keys(change).length === 0 ? stored : note(call, state, change);
  call.attempt(() => markActive(call, event.session));
  return current;
}
