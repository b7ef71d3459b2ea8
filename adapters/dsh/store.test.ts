import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { jsonLines, StoreReading } from '@/e2e/support/store-reading';
import { loadCodec } from '@/lib/harness/zstd-codec';
import { store } from './store';

type Event = [type: string, data: object, time?: number];

const { compress } = await loadCodec();
const createdAt = Date.parse('2026-03-01T10:00:00Z');
const content = (text: string) => [{ type: 'text', text }];
const message = (text: string, source: object = { kind: 'user', rpcId: 'r' }) => ({
  id: `id-${text}`,
  role: 'user',
  content: content(text),
  source,
});
const said = (text: string, source?: object): Event => ['user/message', message(text, source)];
const seedEnd: Event = ['session/end-seed', { inherited: true }];
const resumed: Event = ['session/end-seed', {}];

let reading: StoreReading;
beforeEach(() => {
  reading = new StoreReading(store);
});

function put(version: number, events: Event[], header = {}, suffix = '.zstd') {
  const rows = [
    { type: 'session', version, id: 's', createdAt, cwd: '/home/dev/my-shop', delegationDepth: 0, ...header },
    ...events.map(([type, data, time = createdAt], seq) => ({ type, seq, time, data })),
  ];
  const name = `sessions/--home-dev-my-shop--/s/session${version ? `.v${version}` : ''}.jsonl${suffix}`;
  reading.put(name, suffix ? Buffer.concat(rows.map((row) => compress(jsonLines([row])))) : rows);
}

test('the store is under DSH_HOME when that is set', () => {
  expect(store.roots({ userHome: '/home/dev', env: { DSH_HOME: '/data/dsh' } })).toEqual(['/data/dsh']);
});

test('a V0 store gives its failures, denials, skills, interrupts and scripted runs', async () => {
  fs.cpSync(path.join(import.meta.dirname, 'fixtures/0.1.0-rc.8/home'), reading.machine.userHome, { recursive: true });
  const notable = (await reading.read())
    .happenings()
    .filter((step) => (step.type === 'command' ? step.failed : step.type !== 'prompt' && step.type !== 'edit'));
  const denial = { type: 'denial', by: 'hook', tool: 'write', reason: 'No definition of done yet' };
  expect(notable).toEqual([
    { type: 'skill', by: 'agent', name: 'tidy' },
    { type: 'skill', by: 'owner', name: 'tidy' },
    { type: 'interrupt' },
    { type: 'command', command: 'echo "1 failing" >&2; exit 3', failed: true, output: '1 failing' },
    denial,
    denial,
  ]);
  const scripted = [...reading.sessions.values()].filter((session) => session.scripted);
  expect(scripted.map(({ id }) => id.slice(0, 12))).toEqual(['session-2c46', 'session-80f1']);
  expect([...reading.sessions.values()].filter(({ model }) => model !== 'deepseek-v4-flash')).toEqual([]);
});

describe.each([1, 2, 3, 4])('format V%i', (version) => {
  const injected = version === 4 ? { kind: 'runtime-context' } : { kind: 'plugin', plugin: 'compact' };
  const fork = { isSeeded: true, parentSession: 'p' };

  function result(toolCallId: string, text: string): Event {
    const body = { toolCallId, content: content(text), isError: false };
    const stored =
      version === 4 ? { role: 'tool', ...body } : { role: 'user', content: [{ type: 'tool-result', ...body }] };
    return ['tool/result', { message: { id: 'm', source: { kind: 'tool', callId: toolCallId }, ...stored } }];
  }

  test.each(['.zstd', ''])('gives prompts and tool results from session.jsonl%s', async (suffix) => {
    const events: Event[] = [
      ['system/message', { message: { role: 'system', content: content('You are an agent.') } }],
      ['agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [message('run the tests')] }],
      said('run the tests'),
      said('Current runtime context', injected),
      ['tool/call', { callId: 'c', name: 'bash', arguments: '{"command":"npm test"}' }],
      result('c', '1 failing\n[exit code: 3]'),
      resumed,
      said('and again'),
    ];
    put(version, events, { isSeeded: false }, suffix);
    expect((await reading.read()).happenings()).toEqual([
      { type: 'prompt', form: 'prompt', text: 'run the tests' },
      { type: 'command', command: 'npm test', failed: true, output: '1 failing' },
      { type: 'prompt', form: 'prompt', text: 'and again' },
    ]);
    expect(reading.sessions.get('s')?.cwd).toBe('/home/dev/my-shop');
  });

  test('leaves out all that a fork of a fork inherited, and nothing from before a resume', async () => {
    put(version, [said('first'), seedEnd, said('second'), seedEnd, said('mine'), resumed, said('still mine')], fork);
    expect((await reading.read()).prompts()).toEqual(['mine', 'still mine']);
    expect(reading.sessions.get('s')?.parent).toBeUndefined();
  });

  test('takes nothing from a fork that has only partly arrived', async () => {
    const before = createdAt - 1;
    const copied: Event[] = [
      ['user/message', message('first'), before],
      ['session/end-seed', { inherited: true }, before],
      ['user/message', message('second'), before],
    ];
    const events = [...copied, seedEnd, said('mine')];
    for (const length of events.keys()) {
      put(version, events.slice(0, length + 1), fork);
      await reading.read();
    }
    expect(reading.prompts()).toEqual(['mine']);
    expect(reading.problems).toEqual([]);
  });
});

test('only the highest generation is read, and an upgrade adds no prompt twice', async () => {
  put(0, [said('run the tests')]);
  await reading.read();
  put(3, [said('only in the stale generation')]);
  put(4, [['turn/start', {}], said('run the tests'), said('now ship it')]);
  expect((await reading.read()).prompts()).toEqual(['run the tests', 'now ship it']);
});

test('a newer generation that is still empty does not hide the older one', async () => {
  put(0, [said('run the tests')]);
  reading.put('sessions/--home-dev-my-shop--/s/session.v4.jsonl.zstd', '');
  expect((await reading.read()).prompts()).toEqual(['run the tests']);
});

test("a child's task is no prompt, but what the owner sends to the child is", async () => {
  put(4, [said('find the totals', { kind: 'user' }), said('skip the tests')], {
    origin: 'subagent',
    parentSession: 'p',
  });
  expect((await reading.read()).prompts()).toEqual(['skip the tests']);
  expect(reading.sessions.get('s')).toMatchObject({ parent: 'p' });
});

test('tools that a script called are read too', async () => {
  const dispatch = (name: string, input: object): Event => [
    'tool/ptc-dispatch',
    { subCallId: JSON.stringify(input), name, arguments: input, content: [], isError: false },
  ];
  put(4, [
    dispatch('str_replace_editor', { command: 'view', path: '/a' }),
    dispatch('str_replace_editor', { command: 'create', path: '/b' }),
  ]);
  expect((await reading.read()).happenings()).toEqual([{ type: 'edit', path: '/b' }]);
});

describe('a tool that did not run to its end', () => {
  const used = (name: string, text: string, isError: boolean): Event[] => [
    ['tool/call', { callId: text, name, arguments: '{"command":"make"}' }],
    ['tool/result', { message: { role: 'tool', toolCallId: text, content: content(text), isError } }],
  ];

  test('gives the words typed into a rejected plan', async () => {
    put(4, used('exit_plan_mode', 'Error: The user chose to keep planning; their feedback: keep the cart', true));
    expect((await reading.read()).happenings()).toMatchObject([
      { by: 'owner' },
      { form: 'feedback', text: 'keep the cart' },
    ]);
  });

  test("is not the owner's denial when nobody was asked", async () => {
    put(4, [['approval/policy', { policy: 'never' }], ...used('bash', 'Error: the user rejected tool "bash"', true)]);
    expect((await reading.read()).happenings()).toEqual([]);
  });

  test('has no known result when it went on in the background', async () => {
    put(4, used('bash', 'linking\n[still running after 9000ms; moved to background job 1]', false));
    expect((await reading.read()).happenings()).toEqual([{ type: 'command', command: 'make', failed: null }]);
  });
});

test('a headless session is scripted until the owner continues it on the web', async () => {
  const headless = said('start', { kind: 'user' });
  put(4, [headless]);
  expect((await reading.read()).sessions.get('s')?.scripted).toBe(true);
  put(4, [headless, said('go on')]);
  expect((await reading.read()).sessions.get('s')?.scripted).toBe(false);
});
