import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ran, type Step, TypedHistory } from '@/e2e/support/typed-history';

const SEEDED = { seed: 20260301, numRuns: 60 };
const oneOf = (choices: string) => fc.constantFrom(...choices.split('|'));

const request = fc
  .tuple(
    oneOf("|please |don't |always "),
    oneOf('reindex|add|use|run|upload|delete'),
    fc.uniqueArray(oneOf('amber|birch|cedar|delta|src/a.ts|tests'), { minLength: 1, maxLength: 3 }),
  )
  .map(([opening, verb, things]) => `${opening}${verb} the ${things.join(' ')}`);
const prompt = fc
  .array(fc.oneof(request, oneOf('commit|push|open a PR|lint fails|be brief|テストを実行して')), {
    minLength: 1,
    maxLength: 3,
  })
  .map((clauses) => clauses.join(' and '));
const step: fc.Arbitrary<Step> = fc.oneof(
  { weight: 4, arbitrary: prompt },
  { weight: 1, arbitrary: fc.constantFrom<Step>(ran('make demo'), ran('make protos'), { type: 'interrupt' }) },
);
const sessions = fc.array(fc.array(step, { minLength: 1, maxLength: 5 }), { minLength: 4, maxLength: 14 });

async function outcome(history: TypedHistory) {
  return (await history.patterns()).map(({ kind, occurrences, draft }) => ({
    kind,
    occurrences: occurrences.map(({ source, session, at, pattern, quote }) => [source, session, at, pattern, quote]),
    draft: draft(occurrences, null),
  }));
}

describe('grouping', () => {
  it('does not depend on the order in which sessions were read, or on what is cached', async () => {
    const shuffled = sessions.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray([...all.keys()], { minLength: all.length })),
    );
    await fc.assert(
      fc.asyncProperty(shuffled, async ([all, order]) => {
        const piecemeal = new TypedHistory();
        for (const day of order) {
          piecemeal.add(day, all[day] ?? []);
          await piecemeal.patterns();
        }
        expect(await outcome(piecemeal)).toEqual(await outcome(new TypedHistory(all)));
      }),
      SEEDED,
    );
  });

  it('finds the same groups when the sessions happen in reverse', async () => {
    const groupsOf = async (all: Step[][]) => {
      const prompts = all.map((steps) => steps.filter((each) => typeof each === 'string' && !each.includes(' and ')));
      const repeated = (await new TypedHistory(prompts).patterns()).filter((found) => found.sessions > 1);
      return repeated.map(({ quotes }) => quotes.sort().join('|')).sort();
    };
    await fc.assert(
      fc.asyncProperty(sessions, async (all) => {
        expect(await groupsOf(all.toReversed())).toEqual(await groupsOf(all));
      }),
      SEEDED,
    );
  });

  it('puts no clause in two patterns', async () => {
    await fc.assert(
      fc.asyncProperty(sessions, async (all) => {
        const patterns = await new TypedHistory(all).patterns();
        const sources = patterns.flatMap(({ occurrences }) => occurrences.map(({ source }) => source));
        expect(new Set(sources).size).toBe(sources.length);
      }),
      SEEDED,
    );
  });

  it('sees no pattern in words that are combined at random', async () => {
    const pick = (choices: string) => oneOf(choices.replaceAll(' ', '|'));
    const random = fc.tuple(
      pick('rename paginate debounce inline'),
      pick('basket coupon tenant ledger quota locale banner refund'),
      pick('handler router widget parser worker'),
    );
    const prompts = fc
      .sample(fc.noBias(random), { seed: 1, numRuns: 3000 })
      .map(([verb, ...thing]) => `${verb} the ${thing.join(' ')}`);
    const habit = Array.from({ length: 3 }, () => 'rename the staging snapshot');
    const proposals = await new TypedHistory([...prompts, ...habit]).proposals();
    expect(proposals.map(({ title }) => title)).toEqual(['Rename the staging snapshot']);
  });
});

it('takes a file that recurs among many others for an argument, and makes no pattern of it', async () => {
  const prompts = Array.from({ length: 240 }, (_, n) => `compare src/b${n}.ts with src/a${n % 80}.ts`);
  expect(await new TypedHistory(prompts).proposals()).toEqual([]);
});

it('counts clauses that only agree towards the share that a thing must have', async () => {
  const asking = ['upload it to TestFlight', 'push a fresh build to testflight'];
  const agreeing = ['time for another TestFlight build', 'time for a new TestFlight beta'];
  const talk = ['TestFlight rejected the icon', 'why is TestFlight slow today?', 'my TestFlight invite has expired'];
  expect(await new TypedHistory([...asking, ...agreeing, ...talk]).proposals()).toMatchObject([{ sessions: 4 }]);
});
