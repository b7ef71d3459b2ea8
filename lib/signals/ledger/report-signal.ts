// The way in for `signal` and `pantry_signal`.

import path from 'node:path';
import { messageOf, PantryError, systemCode } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import { writeFile } from '@/lib/base/files/write';
import { isMarked } from '@/lib/core/config/config';
import { ownerWithoutWriting } from '@/lib/core/pantry/identity';
import { requireKind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames } from '@/lib/core/privacy/names';
import { redactThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import { asideOf, homeRecord, type RecordFolders, usualRecord } from '@/lib/core/record/record';
import { logSignal, type NewSignal, UNKNOWN } from './log-signal';
import { PRIVATE_PATTERN, type Signal } from './signal';

const MAX_PATTERN_LENGTH = 2000;
const MAX_SESSION_LENGTH = 200;

export type Report = Pick<Signal, 'kind' | 'pattern' | 'session' | 'harness' | 'source'> & Pick<NewSignal, 'startedAt'>;

function checkPattern(pattern: string): void {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new PantryError('usage', `The pattern is over ${MAX_PATTERN_LENGTH} characters. Say it in one sentence.`);
  }
  if (oneLine(pattern) === '') throw new PantryError('usage', 'The pattern is empty. Say what keeps coming up.');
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

/** A folder in the checkout that git does not see. */
function hiddenRecord(pantry: Pantry, location: Location): RecordFolders {
  const record = asideOf(usualRecord(pantry, location));
  writeFile(path.join(record.signals, '.gitignore'), '/.gitignore\n/*.jsonl*\n');
  return record;
}

/** A repository gets the words only once a proposal quotes them. Until then they wait where a sandbox lets them. */
function logUnshared(pantry: Pantry, location: Location, signal: NewSignal) {
  try {
    return logSignal(pantry, location, { ...signal, record: homeRecord(pantry, location.project) });
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return logSignal(pantry, location, { ...signal, record: hiddenRecord(pantry, location) });
  }
}

/** Before `init`, a sandbox may leave only the checkout writable. The signal waits there, where `init` finds it. */
function logInCheckout(pantry: Pantry, location: Location, signal: NewSignal) {
  try {
    const owner = ownerWithoutWriting(pantry);
    const logged = logSignal(pantry, location, { ...signal, owner, record: hiddenRecord(pantry, location) });
    console.error(
      `The data folder is out of reach, so this went to ${logged.file}. It counts after "pantry-signals init".`,
    );
    return logged;
  } catch (error) {
    const fix = 'Once the owner has run "pantry-signals init" here, they go in the project.';
    throw new PantryError(
      'refused',
      `Signals go in the data folder, which is out of reach. ${fix}\n${messageOf(error)}`,
    );
  }
}

/** Validates and redacts a signal, and appends it to its session's ledger. */
export async function reportSignal(pantry: Pantry, location: Location, report: Report) {
  const { project } = location;
  const kind = requireKind(pantry.kinds, report.kind).id;
  checkCaller(pantry, report);
  checkPattern(report.pattern);
  const words = withRelativePaths(report.pattern, location);
  if (isMarked(pantry, project, 'excluded')) {
    throw new PantryError('refused', `${project} is excluded in the config, so nothing is logged about it.`);
  }
  const isPrivate = isMarked(pantry, project, 'private');
  const pattern = isPrivate ? PRIVATE_PATTERN : maskNames(oneLine(await redactThoroughly(pantry, words)));
  const connection = readConnection(location);
  const owner = connection?.owner;
  const signal = { ...report, kind, pattern, owner };
  if (connection?.private === false) return logUnshared(pantry, location, signal);
  try {
    return logSignal(pantry, location, signal);
  } catch (error) {
    if (owner !== undefined || systemCode(error) === undefined) throw error;
    return logInCheckout(pantry, location, signal);
  }
}
