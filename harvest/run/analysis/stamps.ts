// A session's stamp changes when it gains, loses or completes a row.
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';

/** It is read from the table's index alone. */
const rowsIn = (table: string) => `(select count(*) || ':' || total(seq) from ${table} where session = ids.id)`;
/** A row is completed in place. Its session is then saved again, which gives that a new rowid. */
const STAMP = `concat_ws(' ', saved, ${rowsIn('prompts')}, ${rowsIn('events')})`;
const stampsWhere = (condition: string) =>
  `select id, ${STAMP} from (select id, max(rowid) as saved from sessions where ${condition} group by id) ids`;

export function readStamps(db: Db): Map<string, string> {
  return new Map(prepared<[string, string]>(db, stampsWhere('true')).raw().all());
}

export function stampOfSession(db: Db, session: string): string {
  return prepared<[string, string]>(db, stampsWhere('id = ?')).raw().get(session)?.[1] ?? '';
}
