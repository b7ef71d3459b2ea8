import { expect, test } from 'vitest';
import { interned, remembering } from './remember';

test('work is done once for each text, until the limit is reached', () => {
  const done: string[] = [];
  const work = remembering((text) => (done.push(text) > 0 && text === 'a' ? null : text.length), 2);
  expect(['a', 'bb', 'a', 'bb', 'ccc', 'a'].map(work)).toEqual([null, 2, null, 2, 3, null]);
  expect(done).toEqual(['a', 'bb', 'ccc', 'a']);
});

test.each(['word', '', '__proto__', '42', '007'])('%j is itself when interned', (text) => {
  expect(interned(text)).toBe(text);
});
