import { expect, test } from 'vitest';
import { hasReplacedWords, reword, rewordingsIn } from './rewording';

test.each([
  ['make failed with "no rule".', 'make all failed with "no rule". The fix: run git status.'],
  ['A hook refused Bash (git merge): no reason given', 'A hook refused Bash: this tool'],
  ['Worked on b.ts, which README.md still calls a.ts', 'Edited b.ts, and not README.md'],
])("an earlier release's own wording is no edit of the owner's: %s", (said, written) => {
  expect(rewordingsIn([{ said, written }])).toEqual([]);
  expect(hasReplacedWords([{ said, written }])).toBe(false);
});

test('a name that the owner replaced in such a quote is still found', () => {
  const said = 'make failed with "no host Acme here".';
  const written = 'make all failed with "no host client here". The fix: run git status.';
  expect(reword('Acme', rewordingsIn([{ said, written }]))).toBe('client');
});

test('a word that was replaced in one quote of several is an edit, but no rule for new quotes', () => {
  const said = 'delete the plan document';
  const pairs = [said, 'delete the draft document'].map((written) => ({ said, written }));
  expect([hasReplacedWords(pairs), rewordingsIn(pairs)]).toEqual([true, []]);
});
