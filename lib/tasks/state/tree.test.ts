import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Workbench } from '@/e2e/support/tasks';
import { addLesson } from '@/lib/lessons/add/add';
import { readTree } from './tree';

let repo: Workbench;
const fingerprint = async () => (await readTree(repo.sandbox.pantry, repo.location)).fingerprint;
const at = (file: string) => path.join(repo.cwd, file);

beforeEach(() => {
  repo = new Workbench();
});

test('staging and committing leave the fingerprint as it was', async () => {
  repo.write({ '.gitattributes': '*.txt text', 'a "ü".txt': 'one\r\n', 'run.sh': 'x', 'package.json': null });
  fs.chmodSync(at('run.sh'), 0o755);
  fs.symlinkSync('nowhere', at('link'));
  const before = await fingerprint();
  repo.git('add', '--all');
  expect(await fingerprint()).toBe(before);
  repo.commit({});
  expect(await fingerprint()).toBe(before);
});

test("ignored files, the record's own files and a worktree inside the checkout do not count", async () => {
  const before = await fingerprint();
  repo.write({ '.env': 'x', 'plans/chat-2026-01-01-A.md': 'x', 'signals/2026-01-01-A.jsonl': 'x' });
  repo.git('worktree', 'add', '--quiet', '-b', 'other', at('trees/other'));
  expect(await fingerprint()).toBe(before);
});

test('the first lesson, with all that is generated beside it, does not count', async () => {
  const before = await fingerprint();
  addLesson(repo.sandbox.pantry, repo.location, { text: 'Prices are whole cents.' });
  expect(await fingerprint()).toBe(before);
});

test.each<[string, () => unknown]>([
  ['an edit of the same length', () => repo.write({ 'package.json': '[]\n' })],
  ['a second edit to an untracked file', () => repo.write({ 'draft.txt': 'two' })],
  ['a deletion', () => repo.write({ 'package.json': null })],
  ['a change of mode', () => fs.chmodSync(at('package.json'), 0o755)],
  ["real work in the record's folder", () => repo.write({ 'plans/roadmap.md': 'x' })],
  [
    'an edit that git was told to overlook',
    () => [repo.git('update-index', '--assume-unchanged', 'package.json'), repo.write({ 'package.json': '[]' })],
  ],
  ['an edit inside a nested repository', () => repo.write({ 'vendor/README.md': 'changed' })],
])('%s changes it', async (_, edit) => {
  repo.write({ 'draft.txt': 'one' });
  repo.sandbox.makeRepository('app/vendor');
  const before = await fingerprint();
  edit();
  expect(await fingerprint()).not.toBe(before);
});
