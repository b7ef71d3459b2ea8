// Harnesses delete transcripts, so what was read from them is kept twice: in the index, and in `history.db` beside it.
// The copy takes its tables' definitions from the index, so a new column needs no work here.
import fs from 'node:fs';
import path from 'node:path';
import type Database from 'better-sqlite3';
import { getTableName } from 'drizzle-orm';
import { BUSY_TIMEOUT_MS, type Db, isCorruption, knownVersionOf, setAsideFiles } from './connection';
import { openPrivately } from './lock';
import { addRowsFrom } from './salvage';
import { caches, checkouts, events, prompts, sessions } from './schema';

/** These are large and grow by `seq`, so only their new and changed rows are copied. */
const LOGS = [prompts, events].map(getTableName);
const LISTS = [sessions, checkouts].map(getTableName);
const BACKED_UP = [...LISTS, ...LOGS];

const backupFile = ({ $client: index }: Db) => path.join(path.dirname(index.name), 'history.db');

/** What the index held when the copy was last brought up to date. Both files note it; `''` asks for a new copy. */
function savedStamp(client: Database.Database): string | undefined {
  const isTracked = client.prepare("SELECT 1 FROM main.sqlite_master WHERE name = 'backup_stamp'").get();
  return isTracked ? client.prepare<[], string>('SELECT stamp FROM main.backup_stamp').pluck().get() : undefined;
}

function saveStamp(client: Database.Database, stamp: string): void {
  client.exec('CREATE TABLE IF NOT EXISTS main.backup_stamp (id INTEGER PRIMARY KEY, stamp TEXT NOT NULL)');
  client.prepare('INSERT OR REPLACE INTO main.backup_stamp VALUES (1, ?)').run(stamp);
}

/** A migration that makes a table anew drops its triggers, so they are set before each new copy and not by one. */
export function askForNewBackup(index: Database.Database): void {
  index.exec('CREATE TABLE IF NOT EXISTS backup_pending (name TEXT NOT NULL, seq INTEGER NOT NULL)');
  for (const table of BACKED_UP) {
    for (const change of ['update', 'delete']) {
      index.exec(`CREATE TRIGGER IF NOT EXISTS backup_${table}_${change} AFTER ${change} ON ${table}
        BEGIN INSERT INTO backup_pending VALUES ('${table}', old.rowid); END`);
    }
  }
  saveStamp(index, '');
}

const hasPending = (index: Database.Database) => index.prepare('SELECT 1 FROM backup_pending').get() !== undefined;

function stampOf(index: Database.Database): string {
  const sizes = [
    ...LOGS.map((table) => `(SELECT max(seq) FROM ${table})`),
    ...LISTS.map((table) => `(SELECT count(*) || '/' || max(rowid) FROM ${table})`),
  ];
  return JSON.stringify(index.prepare(`SELECT ${sizes.join()}`).raw().get());
}

function withCopy<T>(file: string, index: Database.Database, work: (copy: Database.Database) => T): T {
  const copy = openPrivately(file, BUSY_TIMEOUT_MS);
  try {
    copy.pragma('page_size = 16384');
    copy.pragma('temp_store = MEMORY');
    copy.prepare('ATTACH ? AS original').run(index.name);
    return copy.transaction(work)(copy);
  } finally {
    copy.close();
  }
}

function copyEverything(index: Database.Database, file: string, stamp: string): void {
  index.transaction(askForNewBackup).immediate(index);
  const draft = `${file}.new`;
  const remove = (...files: string[]) => {
    for (const each of files) fs.rmSync(each, { force: true });
  };
  remove(draft, `${draft}-journal`);
  try {
    withCopy(draft, index, (copy) => {
      const definition = index.prepare<[string], string>('SELECT sql FROM sqlite_master WHERE name = ?').pluck();
      for (const table of BACKED_UP)
        copy.exec(`${definition.get(table)}; INSERT INTO main.${table} SELECT * FROM original.${table}`);
      copy.pragma(`main.user_version = ${knownVersionOf(index)}`);
      saveStamp(copy, stamp);
    });
    remove(`${file}-journal`);
    fs.renameSync(draft, file);
  } finally {
    remove(draft);
  }
}

function copyChanges(copy: Database.Database): void {
  for (const table of LISTS)
    copy.exec(`DELETE FROM main.${table}; INSERT INTO main.${table} SELECT * FROM original.${table}`);
  for (const table of LOGS) {
    const isPending = `seq IN (SELECT seq FROM original.backup_pending WHERE name = '${table}')`;
    const copyRows = `INSERT INTO main.${table} SELECT * FROM original.${table}`;
    copy.exec(`${copyRows} WHERE seq > (SELECT coalesce(max(seq), 0) FROM main.${table});
      DELETE FROM main.${table} WHERE ${isPending};
      ${copyRows} WHERE ${isPending}`);
  }
}

/** `foreign` is a copy that this index did not leave so, as when an older index was put back. */
function updateCopy(index: Database.Database, file: string): 'updated' | 'unusable' | 'foreign' {
  const saved = savedStamp(index);
  if (!saved || !fs.existsSync(file)) return 'unusable';
  try {
    return withCopy(file, index, (copy) => {
      if (savedStamp(copy) !== saved) return 'foreign';
      if (knownVersionOf(copy) !== knownVersionOf(index)) return 'unusable';
      const stamp = stampOf(index);
      if (stamp === saved && !hasPending(index)) return 'updated';
      copyChanges(copy);
      saveStamp(copy, stamp);
      return 'updated';
    });
  } catch (error) {
    // If it is the index that is damaged, making a new copy fails too, and this one stays.
    if (isCorruption(error)) return 'unusable';
    throw error;
  }
}

/** Brings the copy up to date. The caller holds the `harvest` lock. */
export function backUp(db: Db): void {
  const index = db.$client;
  const file = backupFile(db);
  const result = updateCopy(index, file);
  if (result === 'foreign') index.transaction(addRowsFrom).immediate(index, file, BACKED_UP);
  const stamp = stampOf(index);
  if (result !== 'updated') copyEverything(index, file, stamp);
  if (savedStamp(index) === stamp && !hasPending(index)) return;
  const noteSaved = index.transaction(() => {
    index.exec('DELETE FROM backup_pending');
    saveStamp(index, stamp);
  });
  noteSaved.immediate();
}

/**
 * Gives an index that was never backed up the rows of the copy. Where that is missing or damaged too, it takes what
 * can still be read of the indexes that were set aside.
 */
export function restoreBackup(db: Db): void {
  const index = db.$client;
  if (savedStamp(index) !== undefined) return;
  const hasCopy = fs.existsSync(backupFile(db));
  const damaged = setAsideFiles(index.name).filter((file) => /\d$/.test(file));
  if (!hasCopy && damaged.length === 0) return;
  const restore = index.transaction(() => {
    if (savedStamp(index) !== undefined) return; // Another process already did.
    const isRestored = hasCopy && addRowsFrom(index, backupFile(db), BACKED_UP);
    if (!isRestored) for (const file of damaged) addRowsFrom(index, file, BACKED_UP);
    // They say that every row has met the deny list and the detectors.
    db.delete(caches).run();
    askForNewBackup(index);
  });
  restore.immediate();
}
