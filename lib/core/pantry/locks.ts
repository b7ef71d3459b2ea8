import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '@/db/lock';
import { PantryError } from '@/lib/base/errors';
import { homePath, type Pantry } from './pantry';

const SHORT_WAIT_MS = 60_000;
const POLL_MS = 100;
const held = new Set<string>();

/** Runs short, synchronous `work` while no other process holds the named lock. Calls may nest. */
export function withLock<T>(pantry: Pantry, name: string, work: () => T): T {
  const file = homePath(pantry, `${name}.lock`);
  if (held.has(file)) return work();
  const release = tryLock(file, SHORT_WAIT_MS);
  if (!release)
    throw new PantryError('conflict', `Another pantry-signals process has held ${file} for a minute. Try again.`);
  held.add(file);
  try {
    return work();
  } finally {
    held.delete(file);
    release();
  }
}

/** Waits, without blocking the thread, for as long as another holder needs, or throws `ifHeld`. Calls must not nest. */
export async function withLongLock<T>(
  pantry: Pantry,
  name: string,
  work: () => T | Promise<T>,
  ifHeld?: Error,
): Promise<T> {
  const file = homePath(pantry, `${name}.lock`);
  let release = tryLock(file, 0);
  while (!release) {
    if (ifHeld) throw ifHeld;
    await sleep(POLL_MS);
    release = tryLock(file, 0);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
