import { setImmediate as breathe } from 'node:timers/promises';
import type { Db } from '@/db/connection';
import { unique } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Source } from '@/lib/harness/store';
import { type Admitted, admitter } from './admit';
import { followRepositories } from './follow';
import type { OnProgress } from './progress';
import { type Reading, type ReadRequest, readSources } from './read';
import { dropDoubles } from './recovered';
import { Roster } from './roster';
import { rankSources, saveBatch, saveSessions } from './save';
import type { PendingSource } from './survey';

/** Transcript bytes that are read and redacted in one go. */
const GROUP_BYTES = 12 * 1024 * 1024;
/** Transcript bytes per transaction. It bounds memory, the work that a kill can lose, and other writers' wait. */
const BATCH_BYTES = { least: 96 * 1024 * 1024, most: 768 * 1024 * 1024 };
/** Ids are hashes, so each transaction rewrites most of their index. A larger store gets larger batches, not more. */
const BATCHES = 12;

function inGroups(jobs: readonly PendingSource[]): ReadRequest[][] {
  const groups: ReadRequest[][] = [];
  let bytes = GROUP_BYTES;
  for (const { root, source, before, fromStart } of jobs) {
    if (bytes >= GROUP_BYTES) {
      groups.push([]);
      bytes = 0;
    }
    groups.at(-1)?.push({ harness: root.harness.id, source, cursor: fromStart ? null : (before?.cursor ?? null) });
    bytes += source.bytes;
  }
  return groups;
}

async function* readingsOf(pantry: Pantry, pending: readonly PendingSource[]): AsyncGenerator<Reading> {
  for (const group of inGroups(pending)) {
    yield* await readSources(pantry, group);
    // Reading never waits, so other threads' messages would pile up until its end.
    await breathe();
  }
}

/** Reads, redacts and stores the sources, a batch at a time. */
export async function readInBatches(
  pantry: Pantry,
  db: Db,
  { jobs, all }: { jobs: readonly PendingSource[]; all: readonly Source[] },
  onProgress: OnProgress,
  onSaved: (sessions: string[]) => void,
): Promise<void> {
  rankSources(db, all);
  const roster = new Roster(pantry, db);
  const admit = admitter(pantry, roster);
  const total = jobs.reduce((sum, { source }) => sum + source.bytes, 0);
  const batchBytes = Math.min(Math.max(total / BATCHES, BATCH_BYTES.least), BATCH_BYTES.most);
  const batch: Admitted[] = [];
  let [place, done, saved] = [0, 0, 0];

  function save(isLast: boolean): void {
    saveBatch(db, batch);
    if (isLast) {
      saveSessions(db, roster.rehomed());
      followRepositories(pantry, db);
      dropDoubles(db);
    }
    roster.places.save();
  }

  onProgress({ stage: 'reading', done, total });
  for await (const reading of readingsOf(pantry, jobs)) {
    const job = jobs[place++];
    if (!job) break;
    batch.push(admit(job, reading));
    done += job.source.bytes;
    onProgress({ stage: 'reading', done, total });
    const isLast = place === jobs.length;
    // The first batches are small, so that the analysis of their sessions can begin.
    if (!isLast && done - saved < Math.min(batchBytes, GROUP_BYTES + saved)) continue;
    db.transaction(() => save(isLast), { behavior: 'immediate' });
    onSaved(unique(batch.splice(0).flatMap(({ sessions }) => sessions.map(({ row }) => row.id))));
    saved = done;
  }
}
