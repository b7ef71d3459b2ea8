import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { packageRoot } from '../support/environment';
import { Sandbox } from '../support/sandbox';

const NOT_SOURCE = /^(node_modules|dist|\.next|\.git|e2e|docs|fixtures)$/;

/** A copy of the sources with one adapter's folder and registry line deleted. */
function sourcesWithout(id: string, target: string): void {
  const filter = (file: string) => file === packageRoot || !NOT_SOURCE.test(path.basename(file));
  fs.cpSync(packageRoot, target, { recursive: true, filter });
  fs.symlinkSync(path.join(packageRoot, 'node_modules'), path.join(target, 'node_modules'), 'junction');
  fs.rmSync(path.join(target, 'adapters', id), { recursive: true });
  const registry = path.join(target, 'adapters', 'registry.ts');
  const lines = fs.readFileSync(registry, 'utf8').split('\n');
  fs.writeFileSync(registry, lines.filter((line) => !line.includes(`'./${id}'`)).join('\n'));
}

test.each(harnesses)('without the $id adapter the program builds, and proposes from the others', async ({ id }) => {
  const sandbox = new Sandbox();
  const copy = path.join(sandbox.root, 'program');
  const options = { cwd: sandbox.userHome, env: { ...process.env, ...sandbox.env }, encoding: 'utf8' } as const;
  const node = (script: string, ...args: string[]) =>
    execFileSync(process.execPath, [path.join(copy, script), ...args], options);
  const run = (command: string) => JSON.parse(node('bin/pantry-signals.cjs', command, '--json'));
  sourcesWithout(id, copy);
  node('scripts/build.mjs', '--cli');

  const text = 'update the changelog and bump the version';
  for (const [place, harness] of harnesses.entries()) {
    const at = Date.now() - place * 3_600_000;
    const steps = [{ at, type: 'prompt', form: 'prompt', text } as const];
    await sandbox.writeSession({ id: `session-${place}`, cwd: '/home/dev/shop', steps }, harness.id);
  }

  expect(run('harvest')).toMatchObject({ problems: [] });
  const others = harnesses.filter((harness) => harness.id !== id).map((harness) => ({ harness: harness.id }));
  expect(run('sessions')).toMatchObject(others);
  expect(run('proposals')).toMatchObject([{ kind: 'routine', sessions: others.length }]);
});
