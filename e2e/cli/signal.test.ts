import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { harnesses } from '@/adapters';
import { hasHooks } from '@/lib/harness/harness';
import { bin } from '../support/sandbox';
import { Workplace } from '../support/workplace';

const [harness] = harnesses.filter(hasHooks);
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

describe('signal', () => {
  test('appends one redacted line for the session that it runs in, with no data folder to write to', () => {
    const place = new Workplace().optIn();
    const home = path.join(place.sandbox.write('a-file', ''), 'home');
    const env = { PANTRY_SIGNALS_HOME: home, [harness.wire.shell.session[0]]: '../odd id' };
    place.sandbox.json(['signal', '--kind', 'Loop', `${place.path('src/a.js')} leaks\n${TOKEN}`], {
      cwd: place.project,
      env,
    });
    expect(place.signals()).toMatchObject([
      {
        v: 1,
        kind: 'loop',
        source: 'cli',
        session: '../odd id',
        harness: harness.id,
        pattern: './src/a.js leaks [secret]',
      },
    ]);
  });

  test('writes nothing inside a project that has not opted in, and no words of a private one', () => {
    const place = new Workplace();
    place.sandbox.configure({ projects: { [place.project]: { private: true } } });
    const logged = place.sandbox.json<{ file: string }>(['signal', '--kind', 'loop', 'flaky test'], {
      cwd: place.project,
    });
    expect(logged).toMatchObject({ pattern: '(private)', file: expect.stringContaining(place.sandbox.home) });
    expect(place.sandbox.git(place.project, 'status', '--porcelain')).toBe('');
  });

  test('waits in the checkout when the data folder is out of reach, and counts after init', () => {
    const { sandbox, project: cwd } = new Workplace();
    sandbox.git(cwd, 'config', '--global', 'user.email', 'owner@example.com');
    const env = { PANTRY_SIGNALS_HOME: path.join(sandbox.write('a-file', ''), 'home') };
    expect(sandbox.run(['signal', '--kind', 'loop', 'flaky test'], { cwd, env }).status).toBe(0);
    sandbox.run(['init', '--yes', '--harness', sandbox.pantry.harnesses[0].id], { cwd });
    expect(sandbox.json(['scores'])[1]).toMatchObject({ kind: 'loop', signals: 1 });
  });

  test('names init as the fix when the data folder is out of reach and the owner cannot be told', () => {
    const { sandbox, project } = new Workplace();
    const env = { PANTRY_SIGNALS_HOME: path.join(sandbox.write('a-file', ''), 'home') };
    expect(sandbox.run(['signal', '--kind', 'loop', 'flaky test'], { cwd: project, env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('pantry-signals init'),
    });
  });

  test.each([
    [['--kind', 'gossip', 'x'], 'no kind'],
    [['--kind', 'loop', ' '], 'empty'],
    [['--kind', 'loop', 'x'.repeat(3000)], 'one sentence'],
    [['--kind', 'loop', '--harness', 'emacs', 'x'], 'no harness'],
  ])('refuses wrong usage (%#)', (args, complaint) => {
    const place = new Workplace().optIn();
    expect(place.run('signal', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(complaint) });
    expect(place.signals()).toEqual([]);
  });

  test('loses no line from 50 processes at once', { timeout: 300_000 }, async () => {
    const place = new Workplace().optIn();
    const start = (n: number) =>
      place.sandbox.start(['signal', '--kind', 'loop', '--session', 's', `pattern ${n}`], { cwd: place.project });
    const exits = await Promise.all(Array.from({ length: 50 }, (_, n) => once(start(n), 'exit')));
    expect(exits.filter(([code]) => code !== 0)).toEqual([]);
    expect(new Set(place.signals().map(({ id }) => id)).size).toBe(50);
  });
});

describe('the MCP server', () => {
  async function connectClient({ sandbox, project }: Workplace, cwd = project, env = {}) {
    const client = new Client({ name: harness.wire.mcpClient, version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], cwd, env: { ...sandbox.env, ...env } }),
    );
    onTestFinished(() => client.close());
    return {
      client,
      call: (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input }),
    };
  }

  test('has four tools, none of which gives a verdict', async () => {
    const { tools } = await (await connectClient(new Workplace())).client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      'pantry_signal',
      'pantry_proposals',
      'pantry_task_start',
      'pantry_lesson_add',
    ]);
    expect(tools[0].description).toContain('Do not act on it');
  });

  test("finds its caller by the hook's note, though it runs elsewhere with a stale session variable", async () => {
    const place = new Workplace().optIn();
    const { call } = await connectClient(place, place.sandbox.userHome, { [harness.wire.shell.session[0]]: 'stale' });
    const input = { kind: 'loop', pattern: `flaky test ${TOKEN}` };
    await place.play({
      type: 'before-tool',
      action: { type: 'other', tool: 'mcp__x__pantry_signal', input },
      session: 'fresh',
    });
    await call('pantry_signal', input);
    expect(await call('pantry_signal', { ...input, kind: 'gossip' })).toMatchObject({ isError: true });
    expect(await call('pantry_signal', { ...input, project: 'nowhere' })).toMatchObject({ isError: true });
    expect(place.signals()).toMatchObject([
      { source: 'mcp', session: 'fresh', harness: harness.id, pattern: 'flaky test [secret]' },
    ]);
  });

  test('ignores a note that a hook left for another session or harness', async () => {
    const shop = new Workplace().optIn();
    const blog = new Workplace(shop.sandbox, 'blog').optIn();
    const { call } = await connectClient(blog);
    const input = { kind: 'loop', pattern: 'flaky test' };
    const action = { type: 'other', tool: 'mcp__x__pantry_signal', input } as const;
    const other = harnesses.at(-1).id;
    for (const claim of [{ session: 'mine' }, { harness: other }]) {
      await shop.play({ type: 'before-tool', action, session: 'theirs' });
      await call('pantry_signal', { ...input, ...claim });
    }
    expect(shop.signals()).toEqual([]);
    expect(blog.signals()).toMatchObject([{ session: 'mine' }, { session: 'unknown', harness: other }]);
  });

  test('opens the gate without running a check, and adds a lesson as a guess', async () => {
    const place = new Workplace().optIn();
    const { call } = await connectClient(place, place.sandbox.userHome);
    expect(await place.refusal()).toBeDefined();
    await call('pantry_task_start', { session: 'one', goal: 'Coupons work', checks: ['touch ran'] });
    expect(await place.refusal()).toBeUndefined();
    expect(fs.existsSync(place.path('ran'))).toBe(false);
    await call('pantry_lesson_add', { project: place.project, text: 'Migrate first.', errors: ['no such table'] });
    expect(place.read('.ai/knowledge/K-0001.md')).toMatch(/status: guess.*no such table/s);
  });

  test("lists this project's proposals and no other's, and starts nobody's 14 days", async () => {
    const shop = new Workplace();
    const { sandbox } = shop;
    const asks = [
      [shop, 'update the changelog and bump the version'],
      [new Workplace(sandbox, 'blog'), 'resize every cover image for the newsletter'],
    ] as const;
    for (const [index, [{ project }, text]] of asks.entries()) {
      for (const n of [1, 2, 3]) {
        await sandbox.writeSession({
          id: `s${index}${n}`,
          cwd: project,
          steps: [{ at: Date.now() - n * 1000, type: 'prompt', form: 'prompt', text }],
        });
      }
    }
    expect(sandbox.json(['harvest'])).toMatchObject({ proposals: 2 });
    const { content } = await (await connectClient(shop)).call('pantry_proposals', {});
    expect(JSON.parse(content[0].text)).toMatchObject([{ kind: 'routine', project: shop.project }]);
    expect(sandbox.json(['outcomes'])).toEqual([]);
  });
});
