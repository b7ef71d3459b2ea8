import { sql } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { signals } from '@/db/schema';
import { messageOf, type Problem } from '../errors/errors';
import { type Lines, readLines } from '../files/jsonl';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import { mirrorChangedFiles } from '../record/changed-files';
import { allRecords, LEDGER_NAME } from '../record/record';
import { type Signal, signalSchema } from './signal';

function readLedger(file: string): Pick<Lines<Signal>, 'lines' | 'problems'> {
  try {
    return readLines(file, signalSchema);
  } catch (error) {
    return { lines: [], problems: [{ path: file, reason: messageOf(error) }] };
  }
}

/** A function that adds a signal to the index, unless its id is there. */
export function signalIndexer(db: Db): (signal: Signal, project: string | null) => void {
  const value = sql.placeholder;
  const insert = db
    .insert(signals)
    .values({
      id: value('id'),
      at: value('at'),
      kind: value('kind'),
      session: value('session'),
      harness: value('harness'),
      source: value('source'),
      pattern: value('pattern'),
      owner: value('owner'),
      project: value('project'),
    })
    .onConflictDoNothing()
    .prepare();
  return (signal, project) => insert.run({ ...signal, at: Date.parse(signal.at), project });
}

/** Copies into the index whatever any ledger has gained, from any writer. Returns what could not be read. */
export function syncLedgers(pantry: Pantry, records = allRecords(pantry)): Problem[] {
  const db = openIndex(pantry);
  const index = signalIndexer(db);
  return mirrorChangedFiles(db, records, {
    folderOf: (record) => record.signals,
    name: LEDGER_NAME,
    read(file, record) {
      const { lines, problems } = readLedger(file);
      for (const signal of lines) index(signal, record.project ?? signal.project ?? null);
      return problems.map(({ reason }) => reason);
    },
  });
}
