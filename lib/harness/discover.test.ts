import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { findFiles } from './discover';

test('a missing store is no problem, but a link to a missing one is', () => {
  const { root } = new Sandbox();
  const store = path.join(root, 'store');
  const problems = () => findFiles(store, { depth: 1, matches: () => true }).problems;
  expect(problems()).toEqual([]);
  fs.symlinkSync(path.join(root, 'unmounted'), store);
  expect(problems()).toEqual([{ path: store, reason: expect.stringMatching(/unmounted, which cannot be reached/) }]);
  fs.mkdirSync(path.join(root, 'unmounted'));
  expect(problems()).toEqual([]);
});
