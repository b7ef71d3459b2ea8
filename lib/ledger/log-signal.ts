// The one way in for a signal that is not found by the harvest. It needs no database, lock or server, and in a
// connected project it writes nothing outside the checkout.
import path from 'node:path';
import { isMarked } from '../config/config';
import { PantryError } from '../errors/errors';
import { oneLine } from '../files/markdown';
import { checksum } from '../files/names';
import { readState } from '../gate/state';
import { requireKind } from '../kinds/kind';
import { identityOf } from '../pantry/identity';
import type { Pantry } from '../pantry/pantry';
import { iso } from '../pantry/time';
import { redactText } from '../privacy/redact';
import { readConnection } from '../projects/connection';
import type { Location } from '../projects/locate';
import { recordAt } from '../record/record';
import { appendSignals, ledgerFile, type Signal } from './signal';

export const MAX_PATTERN_LENGTH = 2000;
const MAX_SESSION_LENGTH = 200;

/** Stands for a session or harness that could not be told. All such signals count as one session. */
export const UNKNOWN = 'unknown';

export interface SignalInput extends Pick<Signal, 'kind' | 'pattern' | 'session' | 'harness' | 'source'> {
  /** When it happened, if not now. */
  at?: number;
  /** When its session began, if the caller knows. */
  startedAt?: number;
}

/** The same pattern in the same session is the same signal, however often it is logged. */
export function signalId({ harness, session, kind, pattern }: Omit<SignalInput, 'source'>): string {
  const parts = [harness, session, kind, pattern.toLowerCase()];
  return checksum(parts.join('\0')) + checksum(parts.reverse().join('\0'));
}

/** One redacted line, with paths relative to the project. Throws if it is empty or too long. */
export function cleanPattern(pantry: Pantry, { checkout, project }: Location, pattern: string): string {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new PantryError('usage', `The pattern is over ${MAX_PATTERN_LENGTH} characters. Say it in one sentence.`);
  }
  const relative = [checkout, project]
    .filter((folder) => folder !== path.parse(folder).root)
    .reduce((text, folder) => text.replaceAll(folder + path.sep, '').replaceAll(folder, '.'), pattern);
  const clean = oneLine(redactText(pantry, relative));
  if (clean === '') throw new PantryError('usage', 'The pattern is empty. Say in one sentence what keeps coming up.');
  return clean;
}

function checkCaller({ harnesses }: Pantry, { session, harness }: SignalInput): void {
  const known = harnesses.map(({ id }) => id);
  if (harness !== UNKNOWN && !known.includes(harness)) {
    throw new PantryError('usage', `There is no harness "${harness}". The harnesses are ${known.join(', ')}.`);
  }
  if (session.trim() === '' || session.length > MAX_SESSION_LENGTH) {
    throw new PantryError('usage', `A session id has 1 to ${MAX_SESSION_LENGTH} characters.`);
  }
}

function sessionStart(pantry: Pantry, { project }: Location, session: string): number {
  try {
    return readState({ pantry, project }, session)?.startedAt ?? pantry.now();
  } catch {
    return pantry.now(); // A sandbox may hide the data folder, and the date only names the file.
  }
}

/** Validates and redacts a signal, and appends it to its session's ledger. */
export function logSignal(pantry: Pantry, location: Location, input: SignalInput): { signal: Signal; file: string } {
  checkCaller(pantry, input);
  const { session, harness, source, at = pantry.now() } = input;
  const kind = requireKind(pantry.kinds, input.kind).id;
  const pattern = cleanPattern(pantry, location, input.pattern);
  if (isMarked(pantry, location.project, 'excluded')) {
    throw new PantryError('refused', `${location.project} is excluded in the config, so nothing is logged about it.`);
  }
  const owner = readConnection(location)?.owner ?? identityOf(pantry).owner;
  const id = signalId({ harness, session, kind, pattern });
  const signal = { id, at: iso(at), kind, session, harness, source, pattern, owner };
  const startedAt = input.startedAt ?? sessionStart(pantry, location, session);
  const file = ledgerFile(recordAt(pantry, location), session, startedAt);
  appendSignals(file, [signal], { fsync: source !== 'hook' });
  return { signal, file };
}
