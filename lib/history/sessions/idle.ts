import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { sessionKey } from './key';

const rowsOf = (table: string) => `SELECT 1 FROM ${table} WHERE session = sessions.id AND harness = sessions.harness`;
const IDLE = `
  SELECT harness, id FROM sessions WHERE model IS NULL AND EXISTS (${rowsOf('prompts')})
    AND NOT EXISTS (${rowsOf('prompts')} AND form != 'command') AND NOT EXISTS (${rowsOf('events')})`;

/** The keys of sessions that hold only built-in commands, as a usage meter's do. No pattern could show in them. */
export function idleSessions(db: Db): Set<string> {
  const rows = prepared<[string, string]>(db, IDLE).raw().all();
  return new Set(rows.map(([harness, id]) => sessionKey(harness, id)));
}
