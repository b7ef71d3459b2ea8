import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { searchPrompts } from '@/lib/history/sessions/search';
import { events } from './schema';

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
