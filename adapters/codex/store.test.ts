import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { jsonLines, StoreReading } from '@/e2e/support/store-reading';
import { loadCodec } from '@/lib/harness/zstd-codec';
import { store } from './store';

const timestamp = '2026-03-01T10:00:00.000Z';
const row = (type: string, payload: object) => ({ timestamp, type, payload });
const meta = (id: string, more = {}) => row('session_meta', { id, timestamp, cwd: '/home/dev/shop', ...more });
const turn = (id: string) => row('event_msg', { type: 'task_started', turn_id: id });
const said = (message: string) => row('event_msg', { type: 'user_message', message });
const call = (id: string, name: string, input: object) =>
  row('response_item', { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) });
const output = (id: string, text: string) =>
  row('response_item', { type: 'function_call_output', call_id: id, output: text });
/** An id that was made at this second. */
const minted = (second: number) => `0190000${second}-0000-7000-8000-000000000000`;

let reading: StoreReading;
beforeEach(() => {
  reading = new StoreReading(store);
});

const fileOf = (name: string) => `sessions/2026/03/01/rollout-2026-03-01T10-00-00-${name}.jsonl`;
const put = (name: string, rows: object[]) => reading.put(fileOf(name), rows);

function readSample(release: string) {
  fs.cpSync(path.join(import.meta.dirname, 'fixtures', release, 'home'), reading.machine.userHome, { recursive: true });
  return reading.read();
}

test('the store is under CODEX_HOME when that is set', () => {
  expect(store.roots({ userHome: '/home/dev', env: { CODEX_HOME: '/data/codex' } })).toEqual(['/data/codex']);
});

describe('what the agent did', () => {
  test('is read from a current rollout', async () => {
    await readSample('0.177.3');
    const actions = (id: string) => reading.happenings(id).filter(({ type }) => type !== 'prompt');
    expect(actions('01a2abc2-ea88-7521-adae-ea8c0d33f100')).toEqual([
      { type: 'edit', path: '/home/dev/shop/CHANGELOG.md', change: '+## 1.5.0\n+- Fixes' },
      { type: 'command', command: 'npm pkg set version=1.5.0', failed: false },
      { type: 'skill', by: 'owner', name: 'tidy' },
      { type: 'skill', by: 'agent', name: 'tidy' },
      { type: 'denial', by: 'hook', tool: 'apply_patch', reason: 'No definition of done yet' },
    ]);
    expect(actions('01a2abc2-377c-7930-94c7-15c6262f0bbb').slice(2)).toEqual([
      { type: 'denial', by: 'owner', tool: 'exec_command', reason: '' },
      { type: 'interrupt' },
      { type: 'interrupt' },
    ]);
    // The copied part of a subagent's file has an interrupt that never happened.
    expect(actions('01a2abc2-59fd-7d40-a9e7-bcf8c8ad1748').map(({ type }) => type)).toEqual(['edit', 'command']);
  });

  test.each(['0.177.3', '0.130.0', '0.29.0'])('includes the one failed command of %s', async (release) => {
    const failures = (await readSample(release)).happenings().filter((step) => step.type === 'command' && step.failed);
    expect(failures).toMatchObject([{ command: 'node test.js', output: expect.stringContaining('1 failing') }]);
  });

  test('is read from calls and outputs where there are no items', async () => {
    const patch = '*** Begin Patch\n*** Update File: src/cart.js\n*** End Patch';
    const changes = { [path.join('/home/dev/shop', 'src/cart.js')]: {} };
    put('a', [
      meta('a'),
      call('1', 'shell', { command: ['bash', '-lc', 'npm test'] }),
      output('1', JSON.stringify({ output: 'boom', metadata: { exit_code: 2 } })),
      call('2', 'apply_patch', { input: patch }),
      row('event_msg', { type: 'patch_apply_end', call_id: '2', success: true, changes }),
      output('2', 'Success. Updated the following files:\nM src/cart.js'),
      call('3', 'shell_command', { command: 'rm -r dist' }),
      output('3', 'exec command rejected by user'),
      call('4', 'exec_command', { cmd: 'grep -r blocked log' }),
      output('4', 'Process exited with code 0\nOutput:\nCommand blocked by PreToolUse hook: no\nExit code: 1'),
    ]);
    expect((await reading.read()).happenings()).toEqual([
      { type: 'command', command: 'npm test', failed: true, output: 'boom' },
      { type: 'edit', path: Object.keys(changes)[0] },
      { type: 'denial', by: 'owner', tool: 'shell_command', reason: '' },
      { type: 'command', command: 'grep -r blocked log', failed: false },
    ]);
  });
});

describe('what the owner typed', () => {
  test.each([
    [
      '# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nfix the total\n',
      'fix the total',
    ],
    ['# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n## My request:\nwhy is it red?', 'why is it red?'],
    ['<system_instruction>You are in a workspace.</system_instruction>\n\nadd a footer', 'add a footer'],
    ['# Diff comments:\r\n\r\n## Comment 1\r\n\r\n## My request:\r\nfix these', 'fix these'],
    ['<in-app-browser-context>One tab.</in-app-browser-context>\n\n## My request:\nreload it', 'reload it'],
    ['# Plan\nfirst the cart, then the tax', '# Plan\nfirst the cart, then the tax'],
  ])('is taken out of %j', async (stored, typed) => {
    put('a', [meta('a'), said(stored)]);
    expect((await reading.read()).prompts()).toEqual([typed]);
  });

  test.each([
    '# Context from my IDE setup:\n\n## Open tabs:\n- a.ts',
    '<user_instructions>Run the tests.</user_instructions>',
    '<subagent_notification>{"status":"done"}</subagent_notification>',
    'PLEASE IMPLEMENT THIS PLAN:\n1. Change the cart',
    'Implement the plan.',
  ])('is nothing in %j', async (stored) => {
    put('a', [meta('a'), said(stored)]);
    expect((await reading.read()).prompts()).toEqual([]);
  });

  test.each([
    '# Bug\nsteps here\n## My request:\nplease fix',
    '# Context:\nthe cart is slow\n## My request:\nplease fix',
    '# Bug report: the cart\nsteps here\n## My request:\nplease fix',
    '/tmp is full, clean it',
  ])('is all of %j', async (text) => {
    put('a', [meta('a'), said(text)]);
    expect((await reading.read()).happenings()).toEqual([{ type: 'prompt', form: 'prompt', text }]);
  });

  test('is the command, where a custom prompt was expanded', async () => {
    reading.put('prompts/risks.md', '---\ndescription: Risks\n---\nList every risk in $ARGUMENTS, worst first.\n');
    put('a', [meta('a'), said('List every risk in src/cart.js, worst first.')]);
    expect((await reading.read()).happenings()).toEqual([
      { type: 'prompt', form: 'command', text: '/prompts:risks src/cart.js' },
    ]);
  });

  test('counts twice when it was typed twice in one turn', async () => {
    put('a', [meta('a'), turn('1'), said('go on'), said('go on')]);
    expect((await reading.read()).prompts()).toEqual(['go on', 'go on']);
  });
});

describe('a copy adds no prompt', () => {
  test('in a fork whose source is gone', async () => {
    const copied = [meta(minted(1)), turn(minted(2)), said('translate the page')];
    put('b', [meta(minted(3), { forked_from_id: minted(1) }), ...copied, turn(minted(4)), said('try French')]);
    expect((await reading.read()).prompts()).toEqual(['try French']);
  });

  test('in forks of forks from before turns had ids', async () => {
    const a = [meta('a'), said('translate the page')];
    const b = [meta('b', { forked_from_id: 'a' }), ...a, said('try French')];
    put('a', a);
    put('b', b);
    put('c', [meta('c'), ...b, said('and Spanish')]);
    put('d', [meta('d'), said('translate the page')]);
    await reading.read();
    const prompts = ['a', 'b', 'c', 'd'].map((id) => reading.prompts(id));
    expect(prompts).toEqual([['translate the page'], ['try French'], ['and Spanish'], ['translate the page']]);
  });

  test('in a thread imported from another harness, which the owner then continues', async () => {
    put('a', [meta('a'), turn('external-import-turn-1'), said('run the tests'), turn(minted(1)), said('now ship it')]);
    expect((await reading.read()).prompts()).toEqual(['now ship it']);
  });

  test.each(['0.177.3', '0.130.0'])('when the damaged starts of turns in %s are mended', async (release) => {
    const before = (await readSample(release)).entries;
    for (const { path: file } of store.discover(reading.root).sources) {
      const whole = fs.readFileSync(file, 'utf8');
      fs.writeFileSync(file, whole.replace(/(?<="type":"task_started").*/g, ''));
    }
    expect((await reading.read()).problems).not.toEqual([]);
    expect((await readSample(release)).problems).toEqual([]);
    expect(reading.entries).toEqual(before);
  });

  test('when a thread is archived, then compressed', async () => {
    const rows = [meta('a'), turn('1'), said('run the tests')];
    const file = put('a', rows);
    await reading.read();
    fs.rmSync(file);
    const { compress } = await loadCodec();
    reading.put(`archived_sessions/${path.basename(file)}.zst`, compress(jsonLines([...rows, said('and lint')])));
    expect((await reading.read()).prompts()).toEqual(['run the tests', 'and lint']);
  });

  test('when a rollout is rewritten in the current format', async () => {
    put('a', [meta('a'), turn('1'), said('run the tests')]);
    await reading.read();
    const item = { type: 'UserMessage', id: 'item-1', content: [{ type: 'text', text: 'run the tests' }] };
    put('a', [
      meta('a', { history_mode: 'paginated' }),
      row('event_msg', { type: 'item_completed', turn_id: '1', item }),
    ]);
    expect((await reading.read()).prompts()).toEqual(['run the tests']);
    expect(reading.reported).toBe(1);
  });
});

test('a plain rollout wins over its compressed twin', async () => {
  reading.put(`${fileOf('a')}.zst`, (await loadCodec()).compress(jsonLines([meta('a'), said('stale')])));
  put('a', [meta('a'), said('fresh')]);
  expect((await reading.read()).prompts()).toEqual(['fresh']);
});

describe('a thread that nobody typed into', () => {
  const delegation =
    '<codex_delegation>\n<source_thread_id>p</source_thread_id>\n<input>audit</input>\n</codex_delegation>';

  test.each([
    ['a tool output', output('1', delegation)],
    ['a user message', said(delegation)],
  ])('has a parent when its first input is a delegation in %s', async (_, first) => {
    put('a', [meta('a'), first]);
    put('b', [meta('b'), said('hello'), first]);
    expect((await reading.read()).prompts()).toEqual(['hello']);
    expect([...reading.sessions.values()].map(({ parent }) => parent)).toEqual(['p', undefined]);
  });

  test("has no prompts when it is an old subagent's or a review's", async () => {
    put('a', [
      meta('a', { source: { subagent: { thread_spawn: { parent_thread_id: 'p' } } } }),
      said('audit the cart'),
    ]);
    put('b', [meta('b', { source: { subagent: 'review' } }), said('Review the current changes')]);
    expect((await reading.read()).prompts()).toEqual([]);
    expect([...reading.sessions.values()]).toMatchObject([{ parent: 'p' }, { scripted: true }]);
  });
});
