// The way in for `signal` and `pantry_signal`.
import path from 'node:path';
import { isMarked } from '../config/config';
import { PantryError } from '../errors/errors';
import { oneLine } from '../files/markdown';
import { readState } from '../gate/state';
import { requireKind } from '../kinds/kind';
import type { Pantry } from '../pantry/pantry';
import { maskNames } from '../privacy/names';
import { redactThoroughly } from '../privacy/redact-thoroughly';
import { readConnection } from '../projects/connection';
import type { Location } from '../projects/locate';
import { logSignal, UNKNOWN } from './log-signal';
import type { Signal } from './signal';

/** What a private project's signals say in place of their pattern. */
export const PRIVATE_PATTERN = '(private)';

const MAX_PATTERN_LENGTH = 2000;
const MAX_SESSION_LENGTH = 200;

export type Report = Pick<Signal, 'kind' | 'pattern' | 'session' | 'harness' | 'source'>;

/** The pattern with its paths made relative to the project. Throws if it is empty or too long. */
function cleanPattern({ checkout, project }: Location, pattern: string): string {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new PantryError('usage', `The pattern is over ${MAX_PATTERN_LENGTH} characters. Say it in one sentence.`);
  }
  const relative = [checkout, project]
    .filter((folder) => folder !== path.parse(folder).root)
    .reduce((text, folder) => text.replaceAll(folder + path.sep, '').replaceAll(folder, '.'), pattern);
  if (oneLine(relative) === '')
    throw new PantryError('usage', 'The pattern is empty. Say in one sentence what keeps coming up.');
  return relative;
}

function checkCaller({ harnesses }: Pantry, { session, harness }: Report): void {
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
export async function reportSignal(pantry: Pantry, location: Location, report: Report) {
  const { project } = location;
  const kind = requireKind(pantry.kinds, report.kind).id;
  checkCaller(pantry, report);
  const words = cleanPattern(location, report.pattern);
  if (isMarked(pantry, project, 'excluded')) {
    throw new PantryError('refused', `${project} is excluded in the config, so nothing is logged about it.`);
  }
  const isPrivate = isMarked(pantry, project, 'private');
  const pattern = isPrivate ? PRIVATE_PATTERN : maskNames(oneLine(await redactThoroughly(pantry, words)));
  const owner = readConnection(location)?.owner;
  const startedAt = sessionStart(pantry, location, report.session);
  return logSignal(pantry, location, { ...report, kind, pattern, owner, startedAt });
}
