import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from './support/environment';
import { Sandbox } from './support/sandbox';

const sandbox = new Sandbox();
const checkout = sandbox.makeRepository('checkout', { '.gitignore': '' });
const biome = path.join(packageRoot, 'node_modules', '@biomejs', 'biome', 'bin', 'biome');
for (const file of ['biome.json', 'scripts/folder-order.grit', 'components/types-only.grit'])
  fs.cpSync(path.join(packageRoot, file), path.join(checkout, file));

function lint(file: string, source: string): string {
  sandbox.write(path.join(checkout, file), `${source}\n`);
  const { status, stderr } = spawnSync(process.execPath, [biome, 'lint', file], { cwd: checkout, encoding: 'utf8' });
  return status === 0 ? 'passes' : stderr;
}

test.each([
  ['lib/base/planted.ts', "export type { Pantry } from '@/lib/core/pantry/pantry';"],
  ['lib/history/planted.ts', "export * from '../tidy/board';"],
  ['lib/tasks/gate/planted.ts', "export const load = () => import('@/lib/hooks/run');"],
  ['harvest/text/planted.ts', "export type { Group } from '@/harvest/grouping';"],
])('lint refuses an import that points the wrong way from %s', (file, source) => {
  expect(lint(file, source)).toContain('may import only those before it');
});

test('lint lets a folder import those before it', () => {
  expect(lint('lib/tidy/planted.ts', "export type { Pantry } from '@/lib/core/pantry/pantry';")).toBe('passes');
});

test('the order names every folder', () => {
  const rule = fs.readFileSync(path.join(packageRoot, 'scripts/folder-order.grit'), 'utf8');
  const named = [...rule.matchAll(/\$order = " (.*) "/g)].map(([, order]) => order.split(' '));
  expect(named[0]).toEqual(expect.arrayContaining(fs.readdirSync(path.join(packageRoot, 'lib'))));
  expect(named[1]).toEqual(expect.arrayContaining(fs.readdirSync(path.join(packageRoot, 'harvest'))));
});
