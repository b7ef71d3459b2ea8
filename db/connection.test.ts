import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { lastHarvest } from '@/lib/history/last-harvest';
import { searchPrompts } from '@/lib/history/sessions/search';
import { events, sources } from './schema';

// The fixture is never made again. An index holds sessions whose transcripts are gone, so every release must open it.
test('an index of version 1 opens, keeps what it held and takes more', async () => {
  const sandbox = new Sandbox();
  const fixture = fs.readFileSync(path.join(import.meta.dirname, 'fixtures', 'version-1.db.gz'));
  sandbox.write(path.join(sandbox.home, 'index.db'), gunzipSync(fixture));
  await sandbox.writeSession(sessionOn(2, '/srv/shop', 'trim the changelog'));

  expect((await harvest(sandbox.pantry)).problems).toEqual([]);
  expect(searchPrompts(sandbox.pantry, 'changelog').hits.map(({ excerpt }) => excerpt)).toEqual([
    'trim the changelog',
    'update the changelog',
  ]);
  expect(openIndex(sandbox.pantry).select().from(events).all()).toMatchObject([{ subject: 'npm test', failed: true }]);
});

test('problems that version 1 stored get their codes', () => {
  const sandbox = new Sandbox();
  const fixture = fs.readFileSync(path.join(import.meta.dirname, 'fixtures', 'version-1.db.gz'));
  const old = new Database(sandbox.write(path.join(sandbox.home, 'index.db'), gunzipSync(fixture)));
  const lines = ['line 12: not valid JSON', '1,204 more lines could not be read', 'a record has no usable time'];
  const reasons = [...lines, 'EACCES: "line 1"'];
  const last = { at: 'then', problems: reasons.map((reason) => ({ path: 'log', reason })) };
  old
    .prepare("insert into sources (path, harness, root, stamp, read_at, problems) values ('log', '', '', '', 0, ?)")
    .run(JSON.stringify(reasons));
  old.prepare("insert or replace into caches values ('last-harvest', '', ?)").run(JSON.stringify(last));
  old.close();

  const coded = [...lines.map((reason) => ({ reason, code: 'bad-line' })), { reason: 'EACCES: "line 1"' }];
  expect(openIndex(sandbox.pantry).select().from(sources).get()?.problems).toEqual(coded);
  expect(lastHarvest(sandbox.pantry)).toEqual({ at: 'then', problems: coded.map((one) => ({ path: 'log', ...one })) });
});
