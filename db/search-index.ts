// `prompt_words` is the full-text index of prompts. Its rowid is the prompt's `seq`.
// It is filled for the dashboard, which alone searches, so that no other harvest waits for it.
import type { Db } from './connection';
import { sqliteCode } from './lock';
import { prepared } from './prepared';

const LAST_INDEXED = 'SELECT coalesce(max(id), 0) FROM prompt_words_docsize';
const UNINDEXED = `FROM prompts WHERE seq > (${LAST_INDEXED})`;
const CANNOT_WRITE = /^SQLITE_(BUSY|FULL|READONLY|IOERR)/;

function indexTheRest(db: Db): void {
  const usualWait = db.$client.pragma('busy_timeout', { simple: true });
  db.$client.pragma('busy_timeout = 0');
  try {
    prepared(db, `INSERT INTO prompt_words (rowid, text) SELECT seq, text ${UNINDEXED}`).run();
  } catch (error) {
    if (!CANNOT_WRITE.test(sqliteCode(error))) throw error;
  } finally {
    db.$client.pragma(`busy_timeout = ${usualWait}`);
  }
}

/** Indexes what is new, if it can write at once. Returns the `seq` of the last prompt that is indexed. */
export function updateSearchIndex(db: Db): number {
  if (prepared(db, `SELECT 1 ${UNINDEXED}`).get()) indexTheRest(db);
  return prepared<number>(db, LAST_INDEXED).pluck().get() ?? 0;
}

/** A deleted prompt's words stay in the index's segments, only marked as gone, until it is emptied. */
export function emptySearchIndex(db: Db): void {
  db.$client.exec("INSERT INTO prompt_words (prompt_words) VALUES ('delete-all')");
}
