import { and, eq } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { caches } from '@/db/schema';

export function readCache(db: Db, name: string, key = ''): string | undefined {
  return db
    .select({ value: caches.value })
    .from(caches)
    .where(and(eq(caches.name, name), eq(caches.key, key)))
    .get()?.value;
}

export function writeCache(db: Db, name: string, key: string, value: string): void {
  db.insert(caches)
    .values({ name, key, value })
    .onConflictDoUpdate({ target: [caches.name, caches.key], set: { value } })
    .run();
}
