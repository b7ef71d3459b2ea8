import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';

export function readCache(db: Db, name: string, key = ''): string | undefined {
  return prepared<string>(db, 'select value from caches where name = ? and key = ?').pluck().get(name, key);
}

export function writeCache(db: Db, name: string, key: string, value: string): void {
  prepared(db, 'insert or replace into caches (name, key, value) values (?, ?, ?)').run(name, key, value);
}
