import fs from 'node:fs';
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { messageOf, type Problem } from '@/lib/base/errors';
import { type Lines, readLines } from '@/lib/base/files/jsonl';
import { stampOf } from '@/lib/base/files/text';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { markRead, mirrorChangedFiles } from '@/lib/core/record/changed-files';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { allRecords, type RecordFolders } from '@/lib/core/record/record';
import { appendSignals, type Signal, signalSchema } from './signal';

function readLedger(file: string): Pick<Lines<Signal>, 'lines' | 'problems'> {
  try {
    return readLines(file, signalSchema);
  } catch (error) {
    return { lines: [], problems: [{ path: file, reason: messageOf(error) }] };
  }
}

const INSERT =
  'insert or ignore into signals (id, at, kind, session, harness, source, pattern, owner, project) values (?, ?, ?, ?, ?, ?, ?, ?, ?)';

function indexSignals(db: Db, record: RecordFolders, lines: readonly Signal[]): void {
  const insert = prepared(db, INSERT);
  for (const { id, at, kind, session, harness, source, pattern, owner, project } of lines) {
    insert.run(id, Date.parse(at), kind, session, harness, source, pattern, owner, record.project ?? project ?? null);
  }
}

/** For the harvest, whose signals can be derived again and so are not flushed. A ledger that it starts is never read back. */
export function appendAndIndex(db: Db, record: RecordFolders, file: string, lines: readonly Signal[]): void {
  const written = appendSignals(file, lines, { fsync: false });
  indexSignals(db, record, lines);
  const stats = fs.statSync(file);
  if (stats.size === written) markRead(db, file, stampOf(stats));
}

/** Copies into the index whatever any ledger has gained, from any writer. Returns what could not be read. */
export function syncLedgers(pantry: Pantry, records = allRecords(pantry)): Problem[] {
  const db = openIndex(pantry);
  return mirrorChangedFiles(db, records, {
    folderOf: (record) => record.signals,
    name: LEDGER_NAME,
    code: 'bad-line',
    read(file, record) {
      const { lines, problems } = readLedger(file);
      const present = <Row extends { project?: string | null }>(row: Row) => ({
        ...row,
        project: clonesOf(pantry).projectOf(row.project),
      });
      indexSignals(db, present(record), lines.map(present));
      return problems.map(({ reason }) => reason);
    },
  });
}
