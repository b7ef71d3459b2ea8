import { refresh } from 'next/cache';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf, PantryError } from '@/lib/base/errors';
import { rebuildingDamagedIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Result } from '@/lib/views/result';

type Work<T> = (pantry: Pantry) => T | Promise<T>;

/** The body of a server action that only reads. */
export async function read<T>(work: Work<T>): Promise<Result<T>> {
  try {
    const pantry = openPantry();
    return { ok: true, value: await rebuildingDamagedIndex(pantry, () => work(pantry)) };
  } catch (error) {
    return { ok: false, message: messageOf(error), code: error instanceof PantryError ? error.code : undefined };
  }
}

/** The body of a server action that changes something. The page is redrawn after a refusal too: it was out of date. */
export async function change<T>(work: Work<T>): Promise<Result<T>> {
  const result = await read(work);
  refresh();
  return result;
}
