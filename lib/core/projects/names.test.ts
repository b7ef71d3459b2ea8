import { expect, test } from 'vitest';
import { namesakeNames } from './names';

test('namesakes get as much of their path as tells them apart', () => {
  expect(namesakeNames(['/a/work/shop', '/b/work/shop', 'C:\\play\\shop', '/a/blog', '/a/blog'])).toEqual({
    '/a/work/shop': 'a/work/shop',
    '/b/work/shop': 'b/work/shop',
    'C:\\play\\shop': 'play/shop',
  });
});
