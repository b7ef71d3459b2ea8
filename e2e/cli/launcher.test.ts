import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withLongLock } from '@/lib/core/pantry/locks';
import { packageRoot } from '../support/environment';
import { Sandbox } from '../support/sandbox';

test('an old Node is told which one it needs', () => {
  const sandbox = new Sandbox();
  const preload = sandbox.write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '18.20.0' });");
  const { status, stderr } = sandbox.run(['harvest'], {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('needs Node 20.19 or later')]);
});

test('an install with no SQLite driver says how to get one, and still logs a signal', () => {
  const sandbox = new Sandbox();
  const install = path.join(sandbox.root, 'install');
  for (const name of ['package.json', 'bin', 'dist']) {
    fs.cpSync(path.join(packageRoot, name), path.join(install, name), {
      recursive: true,
      filter: (file) => path.basename(file) !== 'web',
    });
  }
  sandbox.program = [process.execPath, path.join(install, 'bin', 'pantry-signals.cjs')];
  const { status, stderr } = sandbox.run(['harvest']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^The SQLite driver is missing.*Reinstall.*\n$/)]);
  expect(sandbox.run(['signal', '--kind', 'loop', '--session', 'a', 'The port again']).status).toBe(0);
});

test('a command that is left waiting for nothing fails, and says so', async () => {
  const sandbox = new Sandbox();
  const preload = sandbox.write(
    'stall.cjs',
    "require('node:timers/promises').setTimeout = () => new Promise(() => {});",
  );
  const { status, stderr } = await withLongLock(sandbox.pantry, 'harvest', () =>
    sandbox.run(['harvest'], { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } }),
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('stopped before it had finished')]);
});

test("a hook starts with none of Node's slow modules", () => {
  const bundle = fs.readFileSync(path.join(packageRoot, 'dist', 'hook.cjs'), 'utf8');
  const required = [...bundle.matchAll(/\brequire\("([\w:/]+)"\)/g)].map(([, name]) => name);
  expect(new Set(required)).toEqual(new Set(['node:fs', 'node:os', 'node:path']));
});
