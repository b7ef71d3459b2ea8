import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ran, TypedHistory } from '@/e2e/support/typed-history';

/** The names of the results that `change` makes the next harvest work out again. */
async function regroupedAfter(history: TypedHistory, change: () => void): Promise<string[]> {
  await history.patterns();
  const client = history.db.$client;
  const last = client.prepare('select max(rowid) from caches').pluck().get();
  change();
  await history.patterns();
  const keys = client.prepare<[unknown], string>("select key from caches where name = 'groups' and rowid > ?").pluck();
  return keys.all(last).map((key) => /history|family \w*/.exec(key)?.[0] ?? key);
}

const SESSION = ['rotate the signing keys', 'move the catalogue'];

test('a tool call regroups nothing', async () => {
  const history = new TypedHistory([SESSION, SESSION, SESSION]);
  expect(await regroupedAfter(history, () => history.add(2, [...SESSION, ran('make index')]))).toEqual([]);
  expect(await history.proposals()).toHaveLength(2);
});

test('a new prompt regroups only the clauses with its verb', async () => {
  const history = new TypedHistory([SESSION, SESSION, SESSION]);
  const regrouped = await regroupedAfter(history, () => history.add(2, [...SESSION, 'move the archive']));
  expect(regrouped).toEqual(['family move', 'history']);
});

const quotesOf = async (history: TypedHistory) => (await history.patterns()).map(({ kind, quotes }) => [kind, quotes]);

test('a group becomes chance when other verbs make its word common', async () => {
  const filler = Array.from({ length: 160 }, (_, n) => `paginate src/list${n}.ts`);
  const habit = ['reindex the quota', 'reindex the quota', 'reindex the quota'];
  const history = new TypedHistory([
    ...filler,
    ...habit,
    ...filler.slice(0, 20).map((text) => text.replace('paginate', 'reindex')),
  ]);
  expect(JSON.stringify(await quotesOf(history))).toContain('reindex the quota');
  for (let day = 300; day < 400; day++) history.add(day, [`paginate the quota of src/other${day}.ts`]);
  expect(JSON.stringify(await quotesOf(history))).not.toContain('reindex the quota');
});

test('a history too long for every repetition to count groups alike in any order and any pieces', async () => {
  const oneOf = (choices: string) => fc.constantFrom(...choices.split(' '));
  const things = fc.uniqueArray(oneOf('basket coupon tenant ledger quota locale banner refund parser widget'), {
    minLength: 1,
    maxLength: 3,
  });
  const session = fc
    .tuple(oneOf('rename paginate debounce inline reindex compress'), fc.array(things, { minLength: 4, maxLength: 20 }))
    .map(([verb, prompts]) => prompts.map((words) => `${verb} the ${words.join(' ')}`));
  const arrivals = fc.array(session, { minLength: 18, maxLength: 24 }).chain((all) => {
    const turns = [...all.keys(), ...all.keys()];
    return fc.tuple(fc.constant(all), fc.shuffledSubarray(turns, { minLength: turns.length }));
  });
  const groupsAlike = async ([all, pieces]: [string[][], number[]]) => {
    const piecemeal = new TypedHistory();
    for (const [place, day] of pieces.entries()) {
      const prompts = all[day] ?? [];
      piecemeal.add(day, pieces.indexOf(day) === place ? prompts.slice(0, prompts.length / 2) : prompts);
      await piecemeal.patterns();
    }
    expect(await quotesOf(piecemeal)).toEqual(await quotesOf(new TypedHistory(all)));
  };
  await fc.assert(fc.asyncProperty(arrivals, groupsAlike), { seed: 20261231, numRuns: 15, endOnFailure: true });
});
