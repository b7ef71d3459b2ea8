// Lets the clauses of a session be cached and passed between threads, without showing how they are laid out.
import type { SessionLog } from '@/harvest/text/session-log';
import { Glossary } from './glossary';
import { type LooseTurns, numbered, type PackedTurns, packTurns } from './packed-turns';
import { turnsIn } from './read-turns';

/** Plain data, which only an encoder reads. */
export type ReadClauses = LooseTurns;

/** To be stored as it is, with the words of the encoder that made it. */
export interface EncodedClauses {
  texts: Buffer;
  bytes: Uint8Array;
}

export interface SessionClauses {
  session: string;
  clauses: EncodedClauses;
}

export function readClauses(log: SessionLog): ReadClauses {
  return packTurns(log.session, turnsIn(log));
}

export class ClauseEncoder extends Glossary {
  encode(clauses: ReadClauses): EncodedClauses {
    const { texts, numbers } = numbered(clauses, this);
    return { texts, bytes: new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength) };
  }
}

export function decode({ texts, bytes }: EncodedClauses): PackedTurns {
  return { texts, numbers: new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) };
}
