import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { findFiles } from './discover';

test.each(['store', 'store/sessions'])('a missing %s is no problem, but a link to a missing folder is', (folder) => {
  const { root } = new Sandbox();
  const store = path.join(root, folder);
  const problems = () => findFiles(store, { depth: 1, matches: () => true }).problems;
  expect(problems()).toEqual([]);
  fs.symlinkSync(path.join(root, 'unmounted'), path.join(root, 'store'));
  expect(problems()).toEqual([{ path: store, reason: expect.stringMatching(/unmounted, which cannot be reached/) }]);
  fs.mkdirSync(path.join(root, 'unmounted'));
  expect(problems()).toEqual([]);
});
