import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CHANGELOG, Owner } from '../support/habits';
import { Sandbox } from '../support/sandbox';
import { RunningServer, request } from '../support/server';

const NOBODY = 65_534;
const isLinux = process.platform === 'linux';

function newSandbox(): Sandbox {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

function newServer(sandbox: Sandbox): RunningServer {
  const server = new RunningServer(sandbox);
  onTestFinished(async () => void (await server.stop()));
  return server;
}

async function cookieOf(server: RunningServer): Promise<string> {
  return (await request(await server.link())).headers['set-cookie']?.[0]?.split(';')[0] ?? '';
}

describe('the login', () => {
  const sandbox = new Sandbox();
  let server: RunningServer;
  let address: string;
  let token: string;

  beforeAll(async () => {
    await new Owner(sandbox).asks(CHANGELOG, 3);
    server = new RunningServer(sandbox);
    address = await server.ready();
    ({ token } = JSON.parse(fs.readFileSync(path.join(sandbox.home, 'server.json'), 'utf8')));
  });

  afterAll(async () => {
    await server.stop();
    sandbox.remove();
  });

  it('stands before every page, export, feed and action', async () => {
    const routes = [
      ...['/', '/signals', '/ledger', '/signals?_rsc=1', '/outcomes/export?format=json', '/tasks/export', '/live'],
      ...['/demo', '/nowhere', '/_next/static/nowhere.js', '/_next/static/../../signals', '/_next/image?url=/signals'],
      ...['/?token=', `/?token=${token.slice(1)}`, '//', '/%'],
    ];
    const cookie = await cookieOf(server);
    const attempts = [
      {},
      { rsc: '1', 'next-action': '0'.repeat(42) },
      { authorization: 'Bearer ' },
      { authorization: `Bearer ${token}0` },
      { authorization: `Bearer ${cookie.split('=')[1]}` },
      { cookie: cookie.slice(0, -1) },
    ];
    for (const route of routes) {
      for (const headers of attempts) {
        for (const method of ['GET', 'POST']) {
          const { status, body } = await request(address + route, headers, method);
          expect([status, body], `${method} ${route}`).toEqual([401, expect.stringContaining('pantry-signals open')]);
        }
      }
    }
  });

  it('lets anyone get a static file, but not post to it', async () => {
    const { body } = await request(`${address}/signals`, { authorization: `Bearer ${token}` });
    expect(body).toContain(CHANGELOG);
    for (const file of ['/icon.svg', '/favicon.ico', /\/_next\/static\/[^"]+\.js/.exec(body)?.[0]]) {
      expect((await request(address + file)).status, file).toBe(200);
      expect((await request(address + file, {}, 'POST')).status, file).toBe(401);
    }
  });

  it('turns the link into a cookie, and stays on this server', async () => {
    const { status, headers } = await request(`${address}//example.test/?tab=queued&token=${token}`);
    expect([status, headers.location]).toEqual([303, `${address}//example.test/?tab=queued`]);
    expect(headers['set-cookie']?.[0]).toMatch(/; Max-Age=\d+; HttpOnly; SameSite=Lax$/);
    const cookie = `other=1.2; ${await cookieOf(server)}`;
    expect(cookie).not.toContain(token);
    expect((await request(`${address}/signals`, { cookie })).body).toContain(CHANGELOG);
  });

  it.runIf(isLinux && process.getuid?.() === 0)("does not take the owner's cookie from another account", async () => {
    const cookie = await cookieOf(server);
    const script = `fetch('${address}/signals', { headers: { cookie: '${cookie}' } }).then((r) => console.log(r.status))`;
    const statusAs = (uid: number) =>
      Number(spawnSync(process.execPath, ['-e', `process.setuid(${uid}); ${script}`]).stdout);
    expect([statusAs(0), statusAs(NOBODY)]).toEqual([200, 401]);
  });

  it('is printed by open, and kept out of the start line, which transcripts record', async () => {
    expect(sandbox.json(['open'])).toEqual({ url: await server.link() });
    expect(sandbox.run(['status']).stdout).toMatch(/ http:\/\/127\.0\.0\.1:\d+\/signals\n/);
  });

  it.runIf(isLinux).each([['open'], ['serve', '--port', '0']])(
    'is in no argument when %s opens it',
    async (...args) => {
      const opened = sandbox.write('opened', '');
      const opener = sandbox.write('bin/xdg-open', '#!/bin/sh\necho "$@" > "$HOME/opened"\n');
      fs.chmodSync(opener, 0o755);
      const command = sandbox.start(args, { env: { PATH: path.dirname(opener) } });
      const closed = once(command, 'close');
      try {
        await expect.poll(() => fs.readFileSync(opened, 'utf8'), { timeout: 60_000 }).toMatch(/^file:.*\n/);
      } finally {
        command.kill();
        await closed;
      }
      const file = fileURLToPath(fs.readFileSync(opened, 'utf8').trim());
      expect(file).not.toContain(token);
      expect(fs.statSync(file).mode & 0o777).toBe(0o600);
      expect(fs.readFileSync(file, 'utf8')).toMatch(new RegExp(`url=http://127.0.0.1:\\d+/\\?token=${token}"`));
    },
  );

  it('holds for a second server, after which the first is found again', async () => {
    await expect.poll(() => sandbox.run(['open', '--no-open']).stdout.trim()).toBe(await server.link());
    const second = newServer(sandbox);
    const cookie = await cookieOf(server);
    expect((await request(`${await second.ready()}/signals`, { cookie })).status).toBe(200);
    expect(second.output).toContain(`already runs on port ${new URL(address).port}`);
    await second.stop();
    await expect.poll(() => sandbox.run(['open', '--no-open']).stdout.trim()).toBe(await server.link());
  });

  it("is not another data folder's, whose cookie has another name", async () => {
    const [own, other] = [await cookieOf(server), await cookieOf(newServer(newSandbox()))];
    expect(other.split('=')[0]).not.toBe(own.split('=')[0]);
    expect((await request(`${address}/signals`, { cookie: other })).status).toBe(401);
  });
});

it("gives no link to a program that took a killed server's port", async () => {
  const sandbox = newSandbox();
  const killed = newServer(sandbox);
  const { port, searchParams } = new URL(await killed.link());
  await killed.ready();
  await killed.stop('SIGKILL');
  const heard: string[] = [];
  const other = http.createServer(({ url, headers }, response) => {
    heard.push(JSON.stringify([url, headers]));
    response.end();
  });
  onTestFinished(() => void other.close());
  await once(other.listen(Number(port), '127.0.0.1'), 'listening');

  expect(await once(sandbox.start(['open', '--no-open']), 'close')).toEqual([1, null]);
  expect(heard).toEqual([expect.not.stringContaining(searchParams.get('token') ?? '')]);
  expect(await newServer(sandbox).headers()).toEqual(await killed.headers());
});

describe.skipIf(process.platform === 'win32')('the data folder', () => {
  function openToOthers(home: string): string[] {
    const names = ['.', ...fs.readdirSync(home, { recursive: true, encoding: 'utf8' })];
    return names.filter((name) => fs.statSync(path.join(home, name)).mode & 0o077);
  }

  it('is made private with all in it, though it was made by hand', async () => {
    const sandbox = newSandbox();
    sandbox.configure({});
    fs.chmodSync(sandbox.home, 0o755);
    await new Owner(sandbox).asks(CHANGELOG, 3);
    await newServer(sandbox).ready();
    sandbox.json(['harvest']);
    expect(sandbox.run(['init', '--yes'], { cwd: sandbox.makeRepository('app') }).status).toBe(0);
    expect(openToOthers(sandbox.home)).toEqual([]);
  });

  it('has the files of an earlier release made private, and not what a link in it leads to', () => {
    const sandbox = newSandbox();
    sandbox.json(['harvest']);
    const outside = sandbox.write('notes.md', '');
    const old = [sandbox.write(path.join(sandbox.home, 'old', 'plan.md'), ''), path.join(sandbox.home, 'index.db')];
    for (const file of [outside, ...old]) fs.chmodSync(file, 0o644);
    fs.symlinkSync(outside, path.join(sandbox.home, 'link'));
    sandbox.json(['sessions']);
    expect(openToOthers(sandbox.home)).toEqual(['link']);
  });
});
