// Appends a signal with no database, lock or server. In a connected project it writes nothing outside the checkout.
import { checksum } from '@/lib/base/files/names';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type RecordFolders, recordAt } from '@/lib/core/record/record';
import { appendSignals, ledgerFile, type Signal } from './signal';

/** Stands for a session or harness that could not be told. All such signals count as one session. */
export const UNKNOWN = 'unknown';

export interface NewSignal extends Omit<Signal, 'id' | 'at' | 'owner' | 'project'> {
  /** A connected project's own, which a sandbox can read. */
  owner?: string;
  /** When it happened, if not now. */
  at?: number;
  /** When its session began, if that is known. */
  startedAt?: number;
  /** Where it goes, if not in the project's usual record. */
  record?: RecordFolders;
}

/** The same pattern in the same session is the same signal, however often it is logged. */
export function signalId({
  harness,
  session,
  kind,
  pattern,
}: Pick<Signal, 'harness' | 'session' | 'kind' | 'pattern'>): string {
  const parts = [harness, session, kind, pattern.toLowerCase()];
  return checksum(parts.join('\0')) + checksum(parts.reverse().join('\0'));
}

/** For the product's own fixed texts. Anyone's words go through `reportSignal`, which redacts them. */
export function logSignal(pantry: Pantry, location: Location, input: NewSignal): { signal: Signal; file: string } {
  const { kind, session, harness, source, pattern, at = pantry.now(), startedAt = at } = input;
  const owner = input.owner ?? identityOf(pantry).owner;
  const signal = { id: signalId(input), at: iso(at), kind, session, harness, source, pattern, owner };
  const file = ledgerFile(input.record ?? recordAt(pantry, location), session, startedAt);
  appendSignals(file, [signal], { fsync: source !== 'hook' });
  return { signal, file };
}
