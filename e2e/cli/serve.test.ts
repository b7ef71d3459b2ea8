import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CHANGELOG, Owner } from '../support/habits';
import { Sandbox } from '../support/sandbox';
import { RunningServer, request } from '../support/server';

describe('a running server', () => {
  const sandbox = new Sandbox();
  let server: RunningServer;
  let address: string;
  let routes: string[];
  let login: { authorization: string };

  beforeAll(async () => {
    await new Owner(sandbox).asks(CHANGELOG, 3);
    server = new RunningServer(sandbox);
    address = await server.ready();
    login = await server.headers();
    const script = /\/_next\/static\/[^"]+\.js/.exec((await request(`${address}/signals`, login)).body)?.[0];
    routes = ['/', '/signals', '/outcomes/export?format=json', '/icon.svg', '/live', '/demo', '/nowhere', `${script}`];
  });

  afterAll(async () => {
    await server.stop();
    sandbox.remove();
  });

  it('prints its address, its progress and what it found', () => {
    expect(server.output).toMatch(
      /^Pantry Signals is at http.*\nReading transcripts…\n.*3 sessions, 3 signals, 1 proposal\.\n$/s,
    );
  });

  it.each([
    ['a foreign Host', { host: 'example.test' }],
    ['a Host that only starts like its own', { host: '127.0.0.1.example.test' }],
    ['a foreign Origin', { origin: 'https://example.test' }],
    ['the Origin of another local server', { origin: 'http://127.0.0.1:1' }],
    ['an opaque Origin', { origin: 'null' }],
    ["another site's image or frame", { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' }],
  ])('refuses %s on every route', async (_, headers) => {
    for (const route of routes) {
      for (const method of ['GET', 'POST']) {
        expect((await request(address + route, { ...login, ...headers }, method)).status, `${method} ${route}`).toBe(
          403,
        );
      }
    }
  });

  it('answers to localhost, and to a link followed from another site', async () => {
    const host = `localhost:${new URL(address).port}`;
    const asLink = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
    for (const headers of [{ host, origin: `http://${host}` }, asLink]) {
      expect((await request(`${address}/signals`, { ...login, ...headers })).body).toContain(CHANGELOG);
    }
  });

  it('lets only its own scripts run, with a new nonce each time', async () => {
    const nonceOfPage = async () => {
      const { headers, body } = await request(`${address}/signals`, login);
      const nonce = /script-src 'self' 'nonce-(.+?)';/.exec(String(headers['content-security-policy']))?.[1];
      for (const tag of body.match(/<script[^>]*>/g) ?? []) expect(tag).toContain(`nonce="${nonce}"`);
      return nonce;
    };
    expect(await nonceOfPage()).not.toBe(await nonceOfPage());
  });

  it('makes a second server on its port say so', () => {
    const { port } = new URL(address);
    const { status, stderr } = sandbox.run(['serve', '--no-open', '--port', port]);
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringContaining(`Port ${port} is already in use`),
    });
    expect(sandbox.run(['status']).stdout).toContain(`${address}/signals`);
  });
});

describe('starting and stopping', () => {
  function newSandbox(): Sandbox {
    const sandbox = new Sandbox();
    onTestFinished(() => sandbox.remove());
    return sandbox;
  }

  // On Windows a signal from another process ends the server at once.
  const withSignals = it.skipIf(process.platform === 'win32');

  withSignals.each(['SIGINT', 'SIGTERM'] as const)(
    'ends cleanly on %s, with a page still listening',
    async (signal) => {
      const sandbox = newSandbox();
      const server = new RunningServer(sandbox);
      const address = await server.address();
      const token = new URL(await server.link()).searchParams.get('token');
      const file = path.join(sandbox.home, 'server.json');
      const announced = JSON.parse(fs.readFileSync(file, 'utf8'));
      expect((await server.fetch('/live')).status).toBe(200);

      expect(await server.stop(signal)).toBe(0);
      expect(announced).toEqual({ v: 1, pid: server.process.pid, port: Number(new URL(address).port), token });
      expect(fs.existsSync(file)).toBe(false);
    },
  );

  withSignals(
    'serves the demo with no login, starts no other from it, and removes its folder when it stops',
    async () => {
      const sandbox = newSandbox();
      Object.assign(sandbox.env, { TMPDIR: sandbox.userHome, TEMP: sandbox.userHome });
      const server = new RunningServer(sandbox, ['--demo']);
      await server.ready();
      const address = await server.address();
      expect((await request(`${address}/signals`)).status).toBe(200);
      expect((await request(`${address}/demo`, {}, 'POST')).status).toBe(404);
      const whileRunning = fs.readdirSync(sandbox.userHome);
      await server.stop();
      expect([whileRunning, fs.readdirSync(sandbox.userHome)]).toEqual([[expect.stringMatching(/^pantry-demo-/)], []]);
    },
  );

  it.each(['http', '70000', '-1'])('takes --port %s for wrong usage', (port) => {
    expect(newSandbox().run(['serve', '--no-open', '--port', port]).status).toBe(2);
  });
});
