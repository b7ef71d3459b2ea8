import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '@/e2e/support/environment';
import { Sandbox } from '@/e2e/support/sandbox';
import { endingOf, type ProcessOptions, runProcess } from './run';

const NEVER = 600_000;
const WAIT = 'setInterval(() => {}, 1000);';

const node = (script: string, options: Partial<ProcessOptions> = {}) =>
  runProcess(process.execPath, ['-e', script], { env: {}, timeoutMs: NEVER, ...options });

test('input goes in, and both outputs and the exit code come back, live too', async () => {
  const live = { stdout: '', stderr: '' };
  const result = await node(`process.stdin.pipe(process.stdout); console.error('oh'); process.exitCode = 3`, {
    input: '日本語'.repeat(100_000),
    onOutput: (text, stream) => (live[stream] += text),
  });
  expect(live).toEqual({ stdout: '日本語'.repeat(100_000), stderr: 'oh\n' });
  expect(result).toMatchObject({ ...live, code: 3, stopped: null, isCut: false });
  expect([result.output.length, endingOf(result)]).toEqual([300_003, 'exit code 3']);
});

test('a program gets only the given environment, and need not read its input', async () => {
  const options = { env: { PATH: 'tools' }, input: 'x'.repeat(2_000_000) };
  const { stdout } = await node('console.log(process.env.PATH, process.env.VITEST)', options);
  expect(stdout).toBe('tools undefined\n');
});

test('a program that cannot be started rejects', async () => {
  const missing = path.join(new Sandbox().root, 'missing');
  await expect(node('', { cwd: missing })).rejects.toMatchObject({ code: 'ENOENT' });
});

test('a shim on the PATH gets its arguments as text', async () => {
  const sandbox = new Sandbox();
  const script = sandbox.write(path.join(sandbox.root, 'echo.cjs'), 'console.log(process.argv[2])');
  const line = `"${process.execPath}" "${script}"`;
  const [name, text] = process.platform === 'win32' ? ['tool.cmd', `@${line} %*`] : ['tool', `#!/bin/sh\n${line} "$@"`];
  fs.chmodSync(sandbox.write(path.join(sandbox.root, name), text), 0o755);
  const env = { ...sandbox.env, PATH: `${sandbox.root}${path.delimiter}${process.env.PATH}` };
  expect((await runProcess('tool', ['a b & $HOME'], { env, timeoutMs: NEVER })).stdout).toBe('a b & $HOME\n');
});

test('long output keeps its end, from the start of a line', async () => {
  const { stdout, isCut } = await node(`console.log('a whole line\\n'.repeat(50_000) + 'end')`, { maxOutput: 1000 });
  expect(stdout).toMatch(/^(a whole line\n){30,76}end\n$/);
  expect(isCut).toBe(true);
});

test('a run is stopped at its time limit, and not started once cancelled', async () => {
  expect(await node(WAIT, { timeoutMs: 50 })).toMatchObject({ code: null, stopped: 'timeout' });
  expect(await node('console.log(1)', { signal: AbortSignal.abort() })).toMatchObject({
    stdout: '',
    stopped: 'cancelled',
  });
});

test('a listener that throws stops the run', async () => {
  await expect(node(`console.log(1); ${WAIT}`, { onOutput: (text) => JSON.parse(`{${text}`) })).rejects.toThrow('JSON');
});

describe.skipIf(process.platform === 'win32')('a grandchild that ignores SIGTERM', () => {
  /** It lives as long as its connection does. A process id would also answer for a zombie. */
  function family(thenChild: string) {
    const socket = path.join(new Sandbox().root, 's');
    const grandchild = `process.on('SIGTERM', () => {});
      const link = require('net').connect(${JSON.stringify(socket)}, () => process.send(1));
      link.on('data', () => link.end('alive')).on('close', () => process.exit());`;
    const script = `require('child_process')
      .spawn(process.execPath, ['-e', ${JSON.stringify(grandchild)}], { stdio: [0, 1, 2, 'ipc'] })
      .on('message', () => { ${thenChild} });`;
    const server = net.createServer().listen(socket);
    const connected = new Promise<net.Socket>((resolve) => server.once('connection', resolve));
    const died = connected.then((link) => new Promise((resolve) => link.resume().on('close', resolve)));
    return { script, connected, died: died.then(() => server.close()).then(() => true) };
  }

  test('dies on cancellation, with a child that ignores it too', async () => {
    const { script, died } = family(`process.on('SIGTERM', () => console.log('asked')); console.log('ready')`);
    const cancel = new AbortController();
    const result = await node(script, { signal: cancel.signal, onOutput: () => cancel.abort(), keepsDaemons: true });
    expect(result).toMatchObject({ code: null, stopped: 'cancelled', signal: 'SIGKILL', stdout: 'ready\nasked\n' });
    expect(await died).toBe(true);
  });

  test('dies when the child has ended', async () => {
    const { script, died } = family('process.exit(0)');
    expect(await node(script)).toMatchObject({ code: 0, stopped: null });
    expect(await died).toBe(true);
  });

  test('may stay as a daemon, and does not hold up the result', async () => {
    const { script, connected, died } = family('process.exit(0)');
    expect(await node(script, { keepsDaemons: true })).toMatchObject({ code: 0 });
    const link = await connected;
    expect(await new Promise((resolve) => link.once('data', resolve).once('close', resolve).write('?'))).toBeInstanceOf(
      Buffer,
    );
    await died;
  });

  test('dies when the caller is interrupted', async () => {
    const { script, died } = family(`console.log('ready')`);
    const caller = `require('tsx/cjs');
      require('./lib/base/process/run.ts').runProcess(process.execPath, ['-e', ${JSON.stringify(script)}],
        { env: {}, timeoutMs: ${NEVER}, onOutput: () => process.kill(process.pid, 'SIGINT') });`;
    expect(await node(caller, { cwd: packageRoot, env: process.env })).toMatchObject({ signal: 'SIGINT' });
    expect(await died).toBe(true);
  });
});
