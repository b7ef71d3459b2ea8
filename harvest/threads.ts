import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Pantry } from '@/lib/pantry/pantry';

/** More would only wait for the one thread that writes. */
const MAX_THREADS = 2;

/**
 * Starts up to `wanted` threads from `dist/<entry>.js`, one for each spare core. A thread that fails just exits, so
 * the caller must be able to finish without it.
 */
export function startThreads(pantry: Pantry, entry: string, wanted: number, workerData: unknown): Worker[] {
  const file = path.join(pantry.packageRoot, 'dist', `${entry}.js`);
  const allowed = Number(pantry.env.PANTRY_SIGNALS_THREADS ?? os.availableParallelism() - 1);
  const count = Math.floor(Math.min(MAX_THREADS, allowed, wanted));
  if (!(count > 0) || !fs.existsSync(file)) return [];
  return Array.from({ length: count }, () => new Worker(file, { workerData }).on('error', () => {}));
}
