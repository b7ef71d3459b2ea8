import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { withoutValue, withValue } from './json-text';

const KEYS = ['hooks', 'Stop', -1];

test.each([
  '',
  '{"a":1}',
  '{ "a": [1,2] }\n',
  '// Top\n{\n    "a": 1 // why\n}\n',
  '{\n\t"a": 1, /* trailing comma */\n}',
  '{\n  // only a comment\n}\n',
  '{\n  "hooks": {\n    "Stop": [\n      "mine" // keep\n    ]\n  }\n}\n',
])('an entry added to %j comes out again without a trace', (text) => {
  const added = withValue(text, 'f', KEYS, { ours: true });
  const { Stop } = (parseJsonc(added, 'f') as { hooks: { Stop: unknown[] } }).hooks;
  expect(Stop.at(-1)).toEqual({ ours: true });
  expect(withoutValue(added, 'f', ['hooks', 'Stop', Stop.length - 1])).toBe(text);
});

test('removing an entry from the middle keeps its neighbours and their comments', () => {
  expect(withoutValue('{\n  "a": 1, // one\n  "b": 2, "c": 3\n}', 'f', ['b'])).toBe(
    '{\n  "a": 1, // one\n   "c": 3\n}',
  );
});

test('any object takes an entry and gives it back', () => {
  const objects = fc.dictionary(fc.stringMatching(/^[a-e]{1,3}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
  fc.assert(
    fc.property(objects, fc.constantFrom('', ' ', '    ', '\t'), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      return withoutValue(withValue(text, 'f', ['x', 'y'], [1]), 'f', ['x', 'y']) === text;
    }),
  );
});

test('a file that does not parse, or has another type in the place, is refused with its line', () => {
  expect(() => withValue('{\n"a" 1}', 'f', KEYS, 1)).toThrow('f, line 2');
  expect(() => withValue('{\n\n"hooks": []}', 'f', KEYS, 1)).toThrow('f, line 3: expected "hooks" to be an object');
});
