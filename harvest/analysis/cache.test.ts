import { expect, test } from 'vitest';
import { TypedHistory } from '@/e2e/support/typed-history';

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
