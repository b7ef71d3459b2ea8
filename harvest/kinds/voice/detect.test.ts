import { describe, expect, it } from 'vitest';
import { proposalsFor } from '@/e2e/support/typed-history';

describe('a correction of wording in three sessions', () => {
  it.each<[string, string[]]>([
    ['length', ['be concise', 'too long, I only need the result', 'shorter answers please']],
    ['em dashes', ['no em dashes', 'remove the em-dashes from the intro', 'stop using em dashes in the docs']],
    ['the passive', ['use active voice', 'avoid the passive voice', 'rewrite this in the active voice']],
    ['a word', ['don\'t say "leverage"', 'stop using the word leverage', 'never write the word "leverage"']],
    ['a small word', ['don\'t say "simply"', 'remove the word "simply"', 'stop using "simply" in the docs']],
    [
      'a choice of words',
      ['write "sign in", not "login"', 'it\'s "sign in", not "login"', 'say "sign in" instead of "login"'],
    ],
    ['lists', ["don't use bullet points", 'no bullet points please', 'write paragraphs instead of bullet lists']],
    ['a relapse', ["don't use em dashes", 'no em dashes please', 'you used em dashes again']],
    ['the language', ['日本語で答えてください', '日本語で説明して', '回答は日本語でお願いします']],
    ['emoji, in Chinese', ['不要用表情符号', '别加emoji', '删掉这些表情']],
  ])('about %s becomes a rule with a counterexample and two citations', async (_, prompts) => {
    const proposals = await proposalsFor(...prompts);
    expect(proposals).toMatchObject([{ kind: 'voice', change: { file: 'voice', counterexample: expect.any(String) } }]);
    const citations = proposals.flatMap(({ change }) => (change.type === 'rule' ? change.citations : []));
    expect(citations.length).toBeGreaterThanOrEqual(2);
    for (const citation of citations) expect(prompts.join('\n')).toContain(citation);
  });

  it('has no counterexample where the owner turned nothing down', async () => {
    const prompts = [
      'use sentence case for headings',
      'headings should be in sentence case',
      'make the headings sentence case',
    ];
    const [proposal] = await proposalsFor(...prompts);
    expect(proposal?.change).toEqual({
      type: 'rule',
      file: 'voice',
      text: 'Use sentence case for headings.',
      citations: expect.arrayContaining(prompts),
    });
  });

  it('takes its counterexample from what the owner turned down', async () => {
    const prompt = 'say "use", not "utilize"';
    expect(await proposalsFor(prompt, prompt, prompt)).toMatchObject([
      { change: { text: 'Say "use", not "utilize".', counterexample: 'Writing that uses "utilize".' } },
    ]);
  });

  it.each(['never run "terraform apply"', 'use "pnpm", not "npm"', 'don\'t use "--force"', 'stop using "useEffect"'])(
    'is a working rule instead when it quotes code: %s',
    async (prompt) => {
      expect(await proposalsFor(prompt, prompt, prompt)).toMatchObject([{ kind: 'loop' }]);
    },
  );

  it.each([
    'call it "tenant", not "customer"',
    'stop using "e.g."',
    'use "Mac", not "macOS"',
    'write "Node", not "Node.js"',
    'use "GitHub", not "Github"',
  ])('is still one when the quoted words are prose: %s', async (prompt) => {
    expect(await proposalsFor(prompt, prompt, prompt)).toMatchObject([{ kind: 'voice' }]);
  });

  it.each<[string, string[]]>([
    ['different corrections', ['use the Oxford comma', 'use title case', 'avoid contractions']],
    ['code that has the same words', ['add a verbose flag', 'add an emoji picker', 'make the timeout shorter']],
    [
      'different short things',
      ['make the timeout shorter', 'make the sidebar shorter', 'make the retry delay shorter'],
    ],
  ])('is not made of %s', async (_, prompts) => {
    expect(await proposalsFor(...prompts)).toEqual([]);
  });
});

it('makes no rule of the words that were chosen for one passage', async () => {
  const prompts = [
    'use the words "steady" and "gentle"',
    'add the word "gentle"',
    'put the word "gentle" in the intro',
  ];
  expect(await proposalsFor(...prompts)).toEqual([]);
});
