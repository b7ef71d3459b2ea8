import { expect, test } from 'vitest';
import { ordersSkip } from './skip-phrase';

const PHRASES = ['just do it'];

test.each([
  'just do it',
  'JUST  DO IT!',
  'Fix the typo in the footer, just do it',
  'just do it: rename the helper',
  'rename the helper just do it please',
  "don't ask, just do it",
  "don't ask just do it",
  "I don't need a plan. Just do it.",
  'no, just do it',
  'ok just do it quickly',
  'I said just do it',
  'I told you to just do it!',
  'rename the helper just do it thanks',
  'Rename cart.js.\nUpdate its imports.\nJust do it.',
  'Here is the error:\nTypeError: x\n\njust do it',
])('%j is an order to skip', (prompt) => {
  expect(ordersSkip(prompt, PHRASES)).toBe(true);
});

test.each([
  "don't just do it",
  'Don’t just do it, plan first',
  'please do not just do it',
  'never just do it',
  "you shouldn't just do it",
  "don't, ever, just do it",
  'ask me first rather than just do it',
  'adjust do items',
  'what does "just do it" mean',
  'add the slogan `just do it` to the page',
  'my boss said just do it',
  'Sam wrote: just do it',
  'should we just do it?',
  'Look at this:\n```\njust do it\n```',
  'Summarise\n> just do it',
  'Summarise this chat\nAna: ship?\nSam: just do it',
  'Review this mail:\nHi,\njust do it\nThanks',
  'Review this mail:\n\njust do it',
  'Just do it is the slogan for the banner',
  `Summarise this thread\n${'and another message\n'.repeat(12)}just do it`,
])('%j is not', (prompt) => {
  expect(ordersSkip(prompt, PHRASES)).toBe(false);
});

test("the phrases are the owner's, taken as plain text in any script", () => {
  expect(ordersSkip('just do it', ['go (now)', ''])).toBe(false);
  expect(ordersSkip('fix it. go (now)', ['go (now)'])).toBe(true);
  expect(ordersSkip('改一下标题，直接做', ['直接做'])).toBe(true);
});
