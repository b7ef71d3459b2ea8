// `prompt_words` is the full-text index of prompts. Its rowid is the prompt's `seq`.
import { max } from 'drizzle-orm';
import type { Db } from './connection';
import { prompts } from './schema';

export function lastPromptSeq(db: Db): number {
  return (
    db
      .select({ seq: max(prompts.seq) })
      .from(prompts)
      .get()?.seq ?? 0
  );
}

export function indexPromptsAfter(db: Db, seq: number): void {
  db.$client.prepare('INSERT INTO prompt_words (rowid, text) SELECT seq, text FROM prompts WHERE seq > ?').run(seq);
}

/** A deleted prompt's words stay in the index's segments, only marked as gone, until it is rebuilt. */
export function rebuildSearchIndex(db: Db): void {
  db.$client.exec("INSERT INTO prompt_words (prompt_words) VALUES ('delete-all')");
  indexPromptsAfter(db, 0);
}
