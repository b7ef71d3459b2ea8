// `prompt_words` is the full-text index of prompts. Its rowid is the prompt's `seq`.
// It is filled when somebody searches, so that no harvest waits for it.
import type { Db } from './connection';
import { prepared } from './prepared';

const UNINDEXED = 'FROM prompts WHERE seq > (SELECT coalesce(max(id), 0) FROM prompt_words_docsize)';

export function updateSearchIndex(db: Db): void {
  // Looking first spares most searches the wait for a harvest's write.
  if (!prepared(db, `SELECT 1 ${UNINDEXED}`).get()) return;
  prepared(db, `INSERT INTO prompt_words (rowid, text) SELECT seq, text ${UNINDEXED}`).run();
}

/** A deleted prompt's words stay in the index's segments, only marked as gone, until it is emptied. */
export function emptySearchIndex(db: Db): void {
  db.$client.exec("INSERT INTO prompt_words (prompt_words) VALUES ('delete-all')");
}
