import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Pantry } from '@/lib/core/pantry/pantry';

/** More would only wait for the one thread that writes, and each takes some 50 MB. */
const MAX_THREADS = { analyst: 2, reader: 1 };
/** What a thread makes is soon garbage. Newer Nodes would give each several times as much room for it. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

/**
 * Starts up to `wanted` threads from `dist/<sort>.js`. The two sorts work at once and share the spare cores, of which
 * an analyst gets the first. A thread that fails just exits, so the caller must be able to finish without it.
 */
export function startThreads(
  pantry: Pantry,
  sort: 'analyst' | 'reader',
  wanted: number,
  workerData: unknown,
): Worker[] {
  const file = path.join(pantry.packageRoot, 'dist', `${sort}.js`);
  const spare = Number(pantry.env.PANTRY_SIGNALS_THREADS ?? os.availableParallelism() - 1);
  const share = sort === 'analyst' ? Math.ceil(spare / 2) : Math.floor(spare / 2);
  const count = Math.min(MAX_THREADS[sort], share, Math.floor(wanted));
  if (!(count > 0) || !fs.existsSync(file)) return [];
  return Array.from({ length: count }, () =>
    new Worker(file, { workerData, resourceLimits: LIMITS }).on('error', () => {}),
  );
}
