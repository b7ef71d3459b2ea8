import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { TypedHistory } from '@/e2e/support/typed-history';
import { openIndex } from '@/lib/core/pantry/index-db';
import { harvest } from '../harvest';

const request = 'rotate the signing keys';

test('it follows a session that grows, and one that is removed', async () => {
  const history = new TypedHistory([request, request, 'hello']);
  expect(await history.proposals()).toEqual([]);
  history.add(2, ['hello', request]);
  expect(await history.proposals()).toHaveLength(1);

  history.db.$client.exec("delete from prompts where session = 's0'");
  expect(await history.proposals()).toEqual([]);
  history.db.$client.exec("delete from sessions where id = 's0'");
  await history.patterns();
  expect(history.db.$client.prepare('select session from analyses order by 1').pluck().all()).toEqual(['s1', 's2']);
});

test('it spares unchanged sessions a second reading', async () => {
  const history = new TypedHistory([request, request, request]);
  await history.patterns();
  history.db.$client.exec("update prompts set text = ''");
  expect(await history.proposals()).toHaveLength(1);
});

test.each([
  ['is lost', 'delete from caches'],
  ['is that of another release', "update caches set key = 'older' where name = 'glossary'"],
])('it starts afresh when its glossary %s', async (_, damage) => {
  const history = new TypedHistory([request, request, request]);
  await history.patterns();
  history.db.$client.exec(damage);
  history.add(3, ['paint the fence green', request]);
  expect(await history.proposals()).toMatchObject([{ quotes: [request, request, request, request] }]);
});

test('a prompt that is cut in the middle of an emoji leaves the rest of its session readable', async () => {
  const ending = '. run the tests. only the fast a';
  const long = `${'x'.repeat(5999 - ending.length)}${ending}😀 and more`;
  const history = new TypedHistory([[long, request], request, request]);
  await history.patterns();
  expect(await history.proposals()).toMatchObject([{ quotes: [request, request, request] }]);
});

test('a word that is denied later leaves the glossary, though its prompt is already gone', async () => {
  const sandbox = new Sandbox();
  await sandbox.writeSession(sessionOn(1, '/srv/shop', 'summarise docs/acme-merger.md for the board'));
  await harvest(sandbox.pantry);
  openIndex(sandbox.pantry).$client.exec('delete from prompts');
  sandbox.configure({ deny: ['acme-merger'] });
  await harvest(sandbox.pantry);
  expect(filesHolding(sandbox.home, 'acme-merger')).toEqual(['config.json']);
});
