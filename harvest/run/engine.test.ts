import v8 from 'node:v8';
import { expect, test } from 'vitest';
import { withTunedEngine } from './engine';

// V8 takes a compiled form only under the flags that it was made with, and this tag stands for them.
test('the flags are put back, even after a failure, so that the saved compiled form fits the next run', async () => {
  const usual = v8.cachedDataVersionTag();
  const work = async () => {
    expect(v8.cachedDataVersionTag()).not.toBe(usual);
    throw new Error('The work failed.');
  };
  await expect(withTunedEngine(work, { savesMemory: true })).rejects.toThrow('The work failed.');
  expect(v8.cachedDataVersionTag()).toBe(usual);
});
