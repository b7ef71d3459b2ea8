import { backUp } from '@/db/backup';
import type { Problem } from '@/lib/base/errors';
import { configFile } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { loadLeftOut } from '@/lib/history/sessions/left-out';
import { problemsOfRoot } from '@/lib/history/sources/problems';
import { listRoots } from '@/lib/history/sources/roots';
import type { OnProgress } from './progress';
import { redactAgain } from './redact-again';
import { reviseSwept } from './revise';
import { type PendingSource, survey } from './survey';

function unknownHarnesses({ config, harnesses, home }: Pantry): Problem[] {
  const ids = harnesses.map(({ id }) => id);
  return Object.keys(config.roots)
    .filter((id) => !ids.includes(id))
    .map((id) => ({ path: configFile(home), reason: `"roots" names "${id}", which is none of ${ids.join(', ')}.` }));
}

interface IngestOptions {
  onProgress?: OnProgress;
  /** Runs `read`, which names the sessions that it has saved as it goes, so that work on them can begin. */
  whileReading?(sources: number, read: (onSaved: (sessions: string[]) => void) => Promise<void>): Promise<unknown>;
  /** The sources to read now. By default, all that have something new. */
  choose?(pending: PendingSource[]): PendingSource[];
}

/**
 * Reads what is new in every store into the index, redacted. Returns all that is still unreadable, new or not.
 * The caller holds the `harvest` lock.
 */
export async function ingest(pantry: Pantry, options: IngestOptions = {}): Promise<Problem[]> {
  const { onProgress = () => {}, whileReading = (_, read) => read(() => {}), choose = (all) => all } = options;
  const db = openIndex(pantry);
  const roots = await listRoots(pantry);
  const isLeftOut = loadLeftOut(pantry);
  const unmasked = await redactAgain(pantry, db);
  const unscrubbed = pantry.config.deny.length > 0 ? (await import('./scrub')).scrubDenied(pantry, db) : [];
  const surveys = roots.map((root) => survey(db, root, isLeftOut, pantry.now()));
  const jobs = choose(surveys.flatMap(({ pending }) => pending));
  reviseSwept(db, roots);
  // Most harvests find nothing new, and need not load the rest.
  if (jobs.length > 0) {
    const { readInBatches } = await import('./intake');
    const all = surveys.flatMap(({ found }) => found);
    await whileReading(jobs.length, (onSaved) => readInBatches(pantry, db, { jobs, all }, onProgress, onSaved));
  }
  backUp(db);
  return [
    ...unknownHarnesses(pantry),
    ...unmasked,
    ...unscrubbed,
    ...roots.flatMap((root) => problemsOfRoot(db, root)),
  ];
}
