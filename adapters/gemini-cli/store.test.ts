import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { StoreReading } from '@/e2e/support/store-reading';
import { hashOf } from './project';
import { store } from './store';

const project = path.resolve('/home/dev/shop');
const time = (second: number) => new Date(Date.UTC(2026, 2, 1, 10, 0, second)).toISOString();
const header = { sessionId: 's', projectHash: hashOf(project), startTime: time(0) };
const user = (second: number, content: unknown, more = {}) => ({
  id: `${second}-${JSON.stringify(content)}`,
  timestamp: time(second),
  type: 'user',
  content,
  ...more,
});
const call = (name: string, args: object, status: string, response: object) => ({
  id: name,
  timestamp: time(9),
  type: 'gemini',
  content: '',
  toolCalls: [{ id: `${name}-1-a`, name, args, status, result: [{ functionResponse: { name, response } }] }],
});
const snapshot = (second: number) => user(second, [{ text: '<state_snapshot>So far.</state_snapshot>' }]);

let reading: StoreReading;
beforeEach(() => {
  reading = new StoreReading(store);
});

const putLog = (rows: object[]) => reading.put('tmp/shop/chats/session-1.jsonl', [header, ...rows]);
const putOld = (messages: object[], folder = 'shop') =>
  reading.put(`tmp/${folder}/chats/session-1.json`, JSON.stringify({ ...header, messages }, null, 2));

test('the store is under GEMINI_CLI_HOME when that is set', () => {
  const env = { GEMINI_CLI_HOME: '/data' };
  expect(store.roots({ userHome: '/home/dev', env })).toEqual([path.join('/data', '.gemini')]);
});

test('a current store gives its failures, denials, skills and interrupts, each once', async () => {
  fs.cpSync(path.join(import.meta.dirname, 'fixtures/0.72.0/home'), reading.machine.userHome, { recursive: true });
  const notable = (await reading.read())
    .happenings()
    .filter((step) => (step.type === 'command' ? step.failed : step.type !== 'prompt' && step.type !== 'edit'));
  const denial = { type: 'denial', by: 'hook', tool: 'write_file', reason: 'No definition of done yet' };
  expect(notable).toEqual([
    { type: 'command', command: 'echo "1 failing" >&2; exit 3', failed: true, output: '1 failing' },
    denial,
    denial,
    { type: 'skill', by: 'agent', name: 'tidy' },
    { type: 'skill', by: 'owner', name: 'tidy' },
    { type: 'interrupt' },
  ]);
});

describe('what the owner typed', () => {
  const toolResult = { functionResponse: { name: 'read_file', response: {} } };

  test('is kept without the files that it mentions', async () => {
    putLog([user(1, [{ text: 'explain @a.js' }, { text: '\n--- Content from referenced files ---' }, { text: 'x' }])]);
    expect((await reading.read()).prompts()).toEqual(['explain @a.js']);
  });

  test.each(['System: Ubuntu 24.04, node 20. The build fails, fix it', '/tmp is full, clean it'])(
    'is the prompt %j',
    async (text) => {
      putLog([user(1, [{ text }])]);
      expect((await reading.read()).happenings()).toEqual([{ type: 'prompt', form: 'prompt', text }]);
    },
  );

  test("includes each use of a command whose expansion varies, but not a hook's retry of it", async () => {
    const displayContent = [{ text: '/review a.js' }];
    putLog([
      user(1, 'Review this diff: one', { displayContent }),
      user(2, 'A hook wants the tests run.', { displayContent }),
      user(3, 'Review this diff: two', { displayContent }),
    ]);
    const command = { form: 'command', text: '/review a.js' };
    expect((await reading.read()).entries).toMatchObject(
      [1, 3].map((at) => ({ ...command, at: Date.parse(time(at)) })),
    );
  });

  test('includes a hint given mid-turn and the reason for rejecting a plan', async () => {
    const hint = 'User steering update:\n<user_input>\ntests only\n</user_input>\nInternal instruction: re-evaluate.';
    const output = 'Plan rejected. User feedback: keep the cart\n\nThe plan is stored at: plan.md';
    putLog([user(1, [{ text: hint }, toolResult]), call('exit_plan_mode', {}, 'success', { output })]);
    expect((await reading.read()).prompts()).toEqual(['tests only', 'keep the cart']);
  });

  test('leaves out what the program says in their name', async () => {
    const displayContent = [{ text: 'fix it' }];
    putLog([
      user(1, displayContent),
      user(2, [{ text: 'Please continue.' }], { displayContent }),
      user(3, [{ text: 'System: Potential loop detected. Try something else.' }]),
      user(3, [{ text: 'System: Please continue.' }]),
      user(3, [{ text: '[System: You successfully executed a tool but returned an empty response.]' }]),
      user(4, [toolResult, { text: 'Binary content provided.' }]),
      user(5, [{ text: 'A hook wants the tests run.' }], { displayContent }),
      { id: 'w', timestamp: time(6), type: 'warning', content: 'Agent execution blocked: Check the result.' },
      user(7, [{ text: 'Check the result.' }]),
      user(8, displayContent),
    ]);
    expect((await reading.read()).prompts()).toEqual(['fix it', 'fix it']);
  });

  test('survives a rewind, and is not repeated by a compression', async () => {
    const copies = [snapshot(2), user(2, 'first'), { $patch: { removeIds: [user(1, 'first').id] } }];
    putLog([user(1, 'first'), ...copies, user(3, 'second'), { $rewindTo: user(3, 'second').id }]);
    expect((await reading.read()).prompts()).toEqual(['first', 'second']);
  });

  test('is read once from batches of messages', async () => {
    const batch = (...messages: object[]) => ({ $set: { messages } });
    putLog([
      batch(user(1, 'first')),
      batch(user(1, 'first'), user(2, 'second')),
      batch(snapshot(5), user(5, 'second'), user(8, 'third')),
      user(9, 'fourth'),
    ]);
    expect((await reading.read()).prompts()).toEqual(['first', 'second', 'third', 'fourth']);
  });
});

test('a bad message in a batch costs only itself, and stays reported as the log grows', async () => {
  const rows = [{ $set: { messages: [{ type: 'user' }, user(1, 'first')] } }];
  putLog(rows);
  await reading.read();
  putLog([...rows, user(2, 'second')]);
  expect((await reading.read()).prompts()).toEqual(['first', 'second']);
  expect(reading.problems).toEqual([expect.stringContaining('line 2')]);
});

describe('the old JSON format', () => {
  test('gives prompts, results and refusals', async () => {
    const output = 'Command: npm test\nDirectory: (root)\nOutput: 1 failing\nExit Code: 3\nSignal: (none)';
    putOld([
      user(1, 'run the tests'),
      call('run_shell_command', { command: 'npm test' }, 'success', { output }),
      call('replace', {}, 'cancelled', { error: '[Operation Cancelled] Reason: User did not allow tool call' }),
    ]);
    expect((await reading.read()).happenings()).toEqual([
      { type: 'prompt', form: 'prompt', text: 'run the tests' },
      { type: 'command', command: 'npm test', failed: true, output: '1 failing' },
      { type: 'denial', by: 'owner', tool: 'replace', reason: '' },
    ]);
  });

  test('has a custom command only as its template', async () => {
    reading.put('commands/git/risks.toml', 'prompt = "List every risk in {{args}}, worst first."');
    putOld([user(1, 'List every risk in cart.js, worst first.')]);
    expect((await reading.read()).prompts()).toEqual(['/git:risks cart.js']);
  });

  test('gives way to the log that a resume made of it', async () => {
    putOld([user(1, 'first')]);
    await reading.read();
    putLog([user(1, 'first'), user(2, 'second')]);
    expect((await reading.read()).prompts()).toEqual(['first', 'second']);
    expect(store.discover(reading.root).sources).toHaveLength(1);
  });

  test('is reported when cut short, and read when whole', async () => {
    fs.truncateSync(putOld([user(1, 'first')]), 40);
    expect((await reading.read()).problems).toHaveLength(1);
    putOld([user(1, 'first')]);
    expect(await reading.read()).toMatchObject({ problems: [], entries: [{ text: 'first' }] });
  });
});

describe('the project of a folder named by its hash', () => {
  test('comes from the list of projects', async () => {
    reading.put('projects.json', JSON.stringify({ projects: { '/home/dev/blog': 'blog', [project]: 'shop' } }));
    putOld([user(1, 'hello')], header.projectHash);
    expect((await reading.read()).sessions.get('s')?.cwd).toBe(project);
  });

  test('or else from a file that the agent opened', async () => {
    putOld([call('read_file', { absolute_path: path.join(project, 'src/a.js') }, 'success', {})], header.projectHash);
    expect((await reading.read()).sessions.get('s')?.cwd).toBe(project);
  });
});

test('a chat that was synced ahead of its `.project_root` gets its project when that arrives', async () => {
  putLog([user(1, 'hello')]);
  await reading.read();
  reading.put('tmp/shop/.project_root', project);
  expect((await reading.read()).sessions.get('s')?.cwd).toBe(project);
});

test('a chat in a worktree that Gemini CLI made names its main checkout', async () => {
  const checkout = path.join(project, '.gemini', 'worktrees', 'calm-otter');
  reading.put('tmp/shop/.project_root', checkout);
  putLog([]);
  expect((await reading.read()).sessions.get('s')?.worktree).toEqual({ checkout, project });
});
