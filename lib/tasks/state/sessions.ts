import os from 'node:os';
import { checksum, safeName } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Agreement, factsOf } from '../contract/facts';
import { agreementOf } from '../gate/agreement';
import { lineageOf, readState, type SessionState } from '../gate/state';
import type { Task } from './load';

/** Stands in for a session when a person runs the commands in a plain terminal: one for each checkout. */
export function manualSession({ checkout }: Location): string {
  return `terminal-${checksum(`${os.hostname()}\0${checkout}`)}`;
}

export function isManualSession(location: Location, session: string): boolean {
  return session === manualSession(location);
}

/** A plan written by hand may know its session only by the form that the id takes in a file name. */
export function isSameSession(a: string, b: string): boolean {
  return safeName(a) === safeName(b);
}

/** What hooks saw of the session, then of each one that it was forked or spawned from. */
export function knownLineage(pantry: Pantry, { project }: Pick<Location, 'project'>, session: string): SessionState[] {
  try {
    const state = readState({ pantry, project }, session);
    return state ? lineageOf({ pantry, project }, state) : [];
  } catch {
    return []; // A sandbox may hide the data folder. The gate and `doctor` report a state that is damaged.
  }
}

/** How the task's finish line came about. A plan filled in by hand has only the gate's word for it. */
export function agreementOfTask(pantry: Pantry, location: Location, { facts, sessions, session }: Task): Agreement {
  return factsOf(facts, 'start').at(-1)?.agreement ?? agreementOf(pantry, location, sessions[0] ?? session);
}
