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
import { survey } from './survey';

function unknownHarnesses({ config, harnesses, home }: Pantry): Problem[] {
  const ids = harnesses.map(({ id }) => id);
  return Object.keys(config.roots)
    .filter((id) => !ids.includes(id))
    .map((id) => ({ path: configFile(home), reason: `"roots" names "${id}", which is none of ${ids.join(', ')}.` }));
}

/** Runs `read`, which names the sessions that it has saved as it goes, so that work on them can begin. */
export type WhileReading = (
  sources: number,
  read: (onSaved: (sessions: string[]) => void) => Promise<void>,
) => Promise<unknown>;

/**
 * Reads what is new in every store into the index, redacted. Returns all that is still unreadable, new or not.
 * The caller holds the `harvest` lock.
 */
export async function ingest(
  pantry: Pantry,
  onProgress: OnProgress = () => {},
  whileReading: WhileReading = (_, read) => read(() => {}),
): Promise<Problem[]> {
  const db = openIndex(pantry);
  const roots = await listRoots(pantry);
  const isLeftOut = loadLeftOut(pantry);
  const unmasked = await redactAgain(pantry, db);
  const unscrubbed = pantry.config.deny.length > 0 ? (await import('./scrub')).scrubDenied(pantry, db) : [];
  const jobs = roots.flatMap((root) => survey(db, root, isLeftOut, pantry.now()));
  reviseSwept(db, roots);
  // Most harvests find nothing new, and need not load the rest.
  if (jobs.length > 0) {
    const { readInBatches } = await import('./intake');
    await whileReading(jobs.length, (onSaved) => readInBatches(pantry, db, jobs, onProgress, onSaved));
  }
  backUp(db);
  return [
    ...unknownHarnesses(pantry),
    ...unmasked,
    ...unscrubbed,
    ...roots.flatMap((root) => problemsOfRoot(db, root)),
  ];
}
