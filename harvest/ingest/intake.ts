import { setImmediate as breathe } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { sources } from '@/db/schema';
import type { Pantry } from '@/lib/pantry/pantry';
import { redactAllThoroughly } from '@/lib/privacy/redact-thoroughly';
import type { OnProgress } from '../progress';
import { type Admitted, admitter } from './admit';
import { readSource } from './read';
import { dropDoubles } from './recovered';
import { Roster } from './roster';
import { saveBatch, saveSessions } from './save';
import type { Job } from './survey';

/** Transcript bytes per transaction. It bounds memory, the work that a kill can lose, and other writers' wait. */
const BATCH_BYTES = 48 * 1024 * 1024;

async function redactBatch(pantry: Pantry, batch: readonly Admitted[]): Promise<void> {
  const items = batch.flatMap(({ sessions }) => sessions.flatMap(({ items }) => items));
  const detailed = items.filter(({ detail }) => detail !== null);
  const texts = [...items.map(({ text }) => text), ...detailed.map(({ detail }) => detail ?? '')];
  const redacted = await redactAllThoroughly(pantry, texts);
  for (const [place, item] of items.entries()) item.text = redacted[place] ?? '';
  for (const [place, item] of detailed.entries()) item.detail = redacted[items.length + place] ?? '';
}

/** Reads, redacts and stores the sources, a batch at a time. */
export async function takeIn(pantry: Pantry, db: Db, jobs: readonly Job[], onProgress: OnProgress): Promise<void> {
  const roster = new Roster(pantry, db);
  const admit = admitter(pantry, roster);
  const findSource = db
    .select()
    .from(sources)
    .where(eq(sources.path, sql.placeholder('path')))
    .prepare();
  const total = jobs.reduce((sum, { source }) => sum + source.bytes, 0);
  let batch: Admitted[] = [];
  let done = 0;
  let saved = 0;

  for (const job of jobs) {
    batch.push(admit(await readSource(pantry, job, findSource.get({ path: job.source.path }))));
    done += job.source.bytes;
    onProgress({ stage: 'reading', done, total });
    const isLast = job === jobs.at(-1);
    if (!isLast && done - saved < BATCH_BYTES) continue;

    await redactBatch(pantry, batch);
    const save = () => {
      saveBatch(db, batch);
      if (isLast) {
        saveSessions(db, roster.rehomed());
        dropDoubles(db);
      }
      roster.places.save();
    };
    db.transaction(save, { behavior: 'immediate' });
    batch = [];
    saved = done;
    await breathe(); // Lets a progress bar draw, and Ctrl+C through.
  }
}
