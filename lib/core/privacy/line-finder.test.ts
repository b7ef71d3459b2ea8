import { expect, test } from 'vitest';
import { lineFinder } from './line-finder';

test('finds each line with a match once, in any case and script, up to the last character', () => {
  const find = lineFinder('\\btoken\\b|pw|пароль', ['token', 'pw', 'пароль']);
  const text = 'TOKEN token\ntokens\n\nПароль\nnothing\nmy Pw';
  expect(find(text).map((span) => text.slice(...span))).toEqual(['TOKEN token\n', 'Пароль\n', 'my Pw']);
  expect([find('pw'), find('')]).toEqual([[[0, 2]], []]);
});
