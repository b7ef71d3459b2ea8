import { describe, expect, it } from 'vitest';
import { proposalsFor, TypedHistory } from '@/e2e/support/typed-history';

describe('a rule explained in three sessions', () => {
  it.each<[string, string[]]>([
    ['Use pnpm, not npm.', ['use pnpm, not npm', 'no, we use pnpm here', "don't use npm"]],
    ["Don't mock the database.", ["don't mock the database", 'never mock the db', 'stop mocking the database']],
    [
      'Never log card numbers.',
      ['never log card numbers', 'I told you not to log card numbers', 'never log card numbers!'],
    ],
    [
      'Our timestamps are stored in UTC.',
      [
        'our timestamps are stored in UTC',
        'again: timestamps are stored in UTC',
        'no, our timestamps are stored in UTC',
      ],
    ],
    [
      'Run the linter before you finish. Fix what it reports.',
      ['lint is failing', 'there are eslint errors', 'why does the linter fail?'],
    ],
    [
      'Do not commit or push without permission.',
      ["don't commit yet", "I didn't ask you to push", "don't commit this"],
    ],
    ['勝手にコミットしないで。', ['勝手にコミットしないで', 'コミットはしないでください', '勝手にコミットしないで！']],
    ['别用malloc。', ['别用malloc', '别用malloc', '又用 malloc 了']],
    ['不要提交代码。', ['不要提交代码', '先别提交', '不要提交代码！']],
    ['npm 말고 pnpm 써줘.', ['npm 말고 pnpm 써줘', 'npm 대신 pnpm을 사용하세요', 'npm 말고 pnpm 써줘']],
    [
      'Usa pnpm en vez de npm.',
      ['usa pnpm en vez de npm', 'no, utiliza pnpm en lugar de npm', 'usa pnpm en vez de npm por favor'],
    ],
  ])('becomes "%s"', async (text, prompts) => {
    expect(await proposalsFor(...prompts)).toMatchObject([
      { kind: 'loop', change: { type: 'rule', file: 'rules', text } },
    ]);
  });

  it('is kept apart from its opposite', async () => {
    const [forPnpm, forNpm] = ['use pnpm, not npm', 'use npm, not pnpm'];
    const proposals = await proposalsFor(forPnpm, forNpm, forPnpm, forNpm, forPnpm, forNpm);
    expect(proposals.map(({ quotes }) => [...new Set(quotes)])).toEqual([[forPnpm], [forNpm]]);
  });

  it('is not made of different rules', async () => {
    expect(await proposalsFor("don't use lodash", "don't use moment", "don't use default exports")).toEqual([]);
    expect(
      await proposalsFor('the button should be blue', 'the button should be wider', 'the button should be last'),
    ).toEqual([]);
  });
});

describe('stopping the agent', () => {
  const correction = 'put the helper in the shared package';

  it.each([
    ['an interrupt', [{ type: 'interrupt' } as const, correction]],
    ['a rejection', [{ type: 'prompt', form: 'feedback', text: correction } as const]],
  ])('makes a correction of the request typed with %s', async (_, steps) => {
    const [proposal] = await proposalsFor(steps, steps, steps);
    expect(proposal).toMatchObject({ kind: 'loop', change: { text: 'Put the helper in the shared package.' } });
    expect(proposal?.why).toContain('you stopped the agent 3 times');
  });

  it('is what makes the difference', async () => {
    expect(await proposalsFor(correction, correction, correction)).toMatchObject([{ kind: 'routine' }]);
  });

  it('proposes nothing when each correction is different', async () => {
    const corrections = ['use the staging bucket', 'the port is 8080', 'leave the lockfile alone'];
    expect(await proposalsFor(...corrections.map((text) => [{ type: 'interrupt' } as const, text]))).toEqual([]);
  });
});

describe('a single correction', () => {
  it('is a pattern at once, unlike a request or a remark', async () => {
    const history = new TypedHistory([['never log card numbers', 'add a refund page', 'the page should load faster']]);
    expect(await history.patterns()).toMatchObject([{ kind: 'loop', quotes: ['never log card numbers'] }]);
  });

  it('keeps its source when others join it', async () => {
    const history = new TypedHistory(['Add a refund page. Never log card numbers.']);
    const [single] = await history.patterns();
    history.add(1, ['never log card numbers']);
    const [pair] = await history.patterns();
    expect(pair?.occurrences.map(({ source }) => source)).toEqual([single?.occurrences[0]?.source, 's1.0#0']);
  });
});
