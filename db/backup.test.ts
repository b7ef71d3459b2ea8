import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { openIndex } from '@/lib/core/pantry/index-db';
import { forget } from '@/lib/setup/forget/forget';
import { backUp } from './backup';
import { checkouts, events, prompts, sessions } from './schema';

const PAGE = 16_384;

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const inHome = (name: string) => path.join(timeline.sandbox.home, name);
const index = () => openIndex(timeline.pantry);
const texts = () => history().prompts.map(({ text }) => text);

function history() {
  const withoutSeq = <T extends { seq: number }>({ seq: _, ...row }: T) => row;
  return {
    sessions: index().select().from(sessions).orderBy(sessions.id).all(),
    checkouts: index().select().from(checkouts).all(),
    prompts: index().select().from(prompts).all().map(withoutSeq),
    events: index().select().from(events).all().map(withoutSeq),
  };
}

/** Each text is read in a harvest of its own. Then the harness deletes the transcripts. Returns the sessions' ids. */
async function swept(...typed: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const text of typed) {
    ids.push(await timeline.session([text, { type: 'command', command: `echo ${text}`, failed: true }]));
    await timeline.harvest();
  }
  timeline.removeTranscripts();
  return ids;
}

/** Puts these bytes in the index's place, as a new file, which the process then opens afresh. */
function replaceIndex(bytes: Buffer): void {
  timeline.removeIndex();
  timeline.sandbox.write(inHome('index.db'), bytes);
}

function indexBytes(): Buffer {
  index().$client.pragma('wal_checkpoint(TRUNCATE)');
  return fs.readFileSync(inHome('index.db'));
}

function withBadPage(client: Database.Database, bytes: Buffer, table: string): Buffer {
  const page = Number(client.prepare('SELECT rootpage FROM sqlite_master WHERE name = ?').pluck().get(table));
  return bytes.fill(0xff, (page - 1) * PAGE, page * PAGE);
}

const filesHolding = (word: string) =>
  fs
    .readdirSync(timeline.sandbox.home)
    .filter((name) => name !== 'config.json')
    .filter((name) => fs.statSync(inHome(name)).isFile() && fs.readFileSync(inHome(name)).includes(word));

test.each<[string, () => void]>([
  ['deleted', () => timeline.removeIndex()],
  ['overwritten', () => replaceIndex(Buffer.from('not a database '.repeat(100)))],
  ['damaged in its caches', () => replaceIndex(withBadPage(index().$client, indexBytes(), 'caches'))],
  ['damaged in its prompts', () => replaceIndex(withBadPage(index().$client, indexBytes(), 'prompts'))],
])('all that was read of swept transcripts survives an index that is %s', async (_, damage) => {
  await swept('first', 'second');
  const before = history();
  expect([before.prompts.length, before.events.length]).toEqual([2, 2]);
  for (const _time of ['once', 'again']) {
    damage();
    await timeline.harvest();
    expect(history()).toEqual(before);
  }
});

test('rows that were changed or removed come back as they last were', async () => {
  await swept('first', 'second', 'third');
  index().$client.exec(`DELETE FROM prompts WHERE text != 'second'; UPDATE events SET failed = 0;
    UPDATE sessions SET model = 'other'`);
  backUp(index());
  const before = history();
  timeline.removeIndex();
  expect(history()).toEqual(before);
});

test('a column that a later migration adds is kept too', async () => {
  await swept('first');
  const version = Number(index().$client.pragma('user_version', { simple: true }));
  new Database(inHome('history.db'))
    .exec(`ALTER TABLE events DROP COLUMN failed; PRAGMA user_version = ${version - 1}`)
    .close();
  await timeline.harvest();
  timeline.removeIndex();
  expect(history().events).toMatchObject([{ failed: true }]);
});

test.each<[string, () => void]>([
  ['deleted', () => fs.rmSync(inHome('history.db'))],
  ['overwritten', () => fs.writeFileSync(inHome('history.db'), 'not a database '.repeat(100))],
])('a backup that is %s is made again, for the owner alone', async (_, damage) => {
  await swept('first');
  damage();
  await timeline.harvest();
  timeline.removeIndex();
  expect(texts()).toEqual(['first']);
  if (process.platform !== 'win32') expect(fs.statSync(inHome('history.db')).mode & 0o777).toBe(0o600);
});

test('an older index that is put back gains what was read since', async () => {
  await swept('first');
  const older = indexBytes();
  await swept('second');
  replaceIndex(older);
  await timeline.harvest();
  expect(texts()).toEqual(['first', 'second']);
});

test('a backup from a newer release is refused and left untouched', async () => {
  await swept('first');
  new Database(inHome('history.db')).exec('PRAGMA user_version = 99').close();
  const before = fs.readFileSync(inHome('history.db'));
  timeline.removeIndex();
  await expect(timeline.harvest()).rejects.toThrow(/history\.db was written by a newer/);
  expect(fs.readFileSync(inHome('history.db')).equals(before)).toBe(true);
});

test.each<[string, (session: string) => unknown]>([
  ['forget', (session) => forget(timeline.pantry, { session })],
  ['a later deny', () => timeline.sandbox.configure({ deny: ['zeppelin'] })],
])('%s reaches the backup, and an index that was set aside', async (_, remove) => {
  const [session = ''] = await swept('zeppelin', 'kept');
  replaceIndex(withBadPage(index().$client, indexBytes(), 'caches'));
  await timeline.harvest();
  expect(filesHolding('zeppelin')).toEqual(expect.arrayContaining(['history.db', expect.stringContaining('corrupt')]));
  await remove(session);
  await timeline.harvest();
  expect(filesHolding('zeppelin')).toEqual([]);
  timeline.removeIndex();
  expect(texts().filter((text) => text !== '[redacted]')).toEqual(['kept']);
});

const firstRelease = () => gunzipSync(fs.readFileSync(path.join(import.meta.dirname, 'fixtures', 'version-1.db.gz')));

test('an index of version 1 is backed up by its first harvest', async () => {
  replaceIndex(firstRelease());
  await timeline.harvest();
  timeline.removeIndex();
  expect(texts()).toEqual(['update the changelog']);
});

test('one that was damaged before it had a backup gives up every row that can be read', async () => {
  const file = timeline.sandbox.write(path.join(timeline.sandbox.root, 'old.db'), firstRelease());
  const old = new Database(file);
  const add = old.prepare(
    'INSERT INTO prompts (id, harness, session, at, text, form) SELECT ?, harness, session, at, ?, form FROM prompts LIMIT 1',
  );
  for (let n = 0; n < 9; n++) add.run(`more-${n}`, `page ${n} `.padEnd(PAGE * 0.9, 'x'));
  old.pragma('wal_checkpoint(TRUNCATE)');
  const bytes = withBadPage(old, fs.readFileSync(file), 'caches');
  const lost = Math.floor(bytes.indexOf('page 4 ') / PAGE) * PAGE;
  replaceIndex(bytes.fill(0xff, lost, lost + PAGE));
  old.close();
  await timeline.harvest();
  expect(texts().map((text) => text.slice(0, 6))).toEqual([
    'update',
    ...[0, 1, 2, 3, 5, 6, 7, 8].map((n) => `page ${n}`),
  ]);
});
