import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { StoreReading } from '@/e2e/support/store-reading';
import { store } from './store';

// The driver reads this when it loads, and these tests load it without the built program's loader.
process.env.SQLITE_USE_URI = '1';

const SESSION = 'ses_d543b1231ffeqsA9pR0mJsJxcS';
const SCRIPTED = 'ses_d543c6983ffeyfedkSnuwOGkEf';
const LATER = 1798179000000;

let reading: StoreReading;
let clock: number;
beforeEach(() => {
  reading = new StoreReading(store);
  clock = LATER;
  fs.cpSync(path.join(import.meta.dirname, 'fixtures/1.19.5/home'), reading.machine.userHome, { recursive: true });
});

/** A connection like OpenCode's own. While it is open, what it writes stays in the write-ahead log. */
function connect() {
  const db = new Database(path.join(reading.root, 'opencode.db'));
  db.pragma('foreign_keys = OFF');
  onTestFinished(() => void db.close());
  const insert = (table: string, row: Record<string, unknown>) => {
    const full = { id: `${table}_${clock}`, time_created: clock, time_updated: clock++, ...row };
    const values = Object.values<unknown>(full).map((value) =>
      typeof value === 'object' ? JSON.stringify(value) : value,
    );
    db.prepare(`INSERT INTO ${table} (${Object.keys(full)}) VALUES (${values.map(() => '?')})`).run(values);
    return full.id;
  };
  const add = (role: string, part: object | string, session_id = SESSION) => {
    const message_id = insert('message', { session_id, data: { role } });
    return insert('part', { session_id, message_id, data: part });
  };
  return { db, insert, add };
}

const text = (words: string, more = {}) => ({ type: 'text', text: words, ...more });
const tool = (name: string, state: object) => ({
  type: 'tool',
  tool: name,
  callID: 'c',
  state: { input: {}, ...state },
});
const added = async () => (await reading.read()).happenings(SESSION).slice(1);

test('the store follows XDG_DATA_HOME and OPENCODE_DB', () => {
  const rootWith = (env: Record<string, string>) => store.roots({ userHome: '/home/dev', env })[0];
  expect(rootWith({ XDG_DATA_HOME: '/data' })).toBe(path.join('/data', 'opencode'));
  expect(rootWith({ XDG_DATA_HOME: '/data', OPENCODE_DB: 'work.db' })).toBe(path.resolve('/data/opencode/work.db'));
  const file = path.join(reading.root, 'work.db');
  fs.renameSync(path.join(reading.root, 'opencode.db'), file);
  expect(store.discover(rootWith({ OPENCODE_DB: file }) ?? '').sources).toMatchObject([{ path: file }]);
});

test("another release channel's database is read too", async () => {
  fs.renameSync(path.join(reading.root, 'opencode.db'), path.join(reading.root, 'opencode-beta.db'));
  expect((await reading.read()).sessions.size).toBe(10);
});

test('a 1.x store gives its failures, denials, skills, interrupts and scripted runs', async () => {
  const notable = (await reading.read())
    .happenings()
    .filter((step) => (step.type === 'command' ? step.failed : step.type !== 'prompt' && step.type !== 'edit'));
  expect(notable).toEqual([
    { type: 'command', command: 'echo "1 failing" >&2; exit 3', failed: true, output: '1 failing\n' },
    { type: 'denial', by: 'hook', tool: 'write', reason: 'No definition of done yet' },
    { type: 'skill', by: 'agent', name: 'tidy' },
    { type: 'skill', by: 'owner', name: 'tidy' },
    { type: 'interrupt' },
  ]);
  expect([...reading.sessions.values()].filter(({ scripted }) => scripted)).toHaveLength(2);
});

test('no query names a table other than those of sessions and projects', async () => {
  const prepare = vi.spyOn(Database.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  await reading.read();
  const tables = prepare.mock.calls.flatMap(([query]) => query.match(/(?<=(FROM|JOIN) )\w+/g) ?? []);
  expect(new Set(tables)).toEqual(new Set(['sqlite_master', 'project', 'session', 'message', 'part']));
});

describe('while OpenCode runs', () => {
  test('rows that are only in the write-ahead log are read, and only the changed session again', async () => {
    const { db, add } = connect();
    db.pragma('user_version');
    await reading.read();
    const before = fs.readFileSync(db.name);
    add('user', text('one more thing'));
    expect(await added()).toMatchObject([{ text: 'one more thing' }]);
    expect(reading.reported).toBe(2);
    expect(fs.readFileSync(db.name).equals(before)).toBe(true);
  });

  test('a command is reported once it has ended', async () => {
    const { db, add } = connect();
    const input = { command: 'npm test' };
    const id = add('assistant', tool('bash', { status: 'running', input }));
    expect(await added()).toEqual([]);
    const ended = tool('bash', { status: 'completed', input, output: 'boom', metadata: { exit: 1 } });
    db.prepare('UPDATE part SET data = ? WHERE id = ?').run(JSON.stringify(ended), id);
    expect(await added()).toEqual([{ type: 'command', command: 'npm test', failed: true, output: 'boom' }]);
  });
});

test('a write-ahead log without its `-shm` file is reported and left alone, until OpenCode opens it', async () => {
  const { db, add } = connect();
  add('user', text('one more thing'));
  const log = `${db.name}-wal`;
  const backup = [db.name, log].map((file) => ({ file, bytes: fs.readFileSync(file) }));
  db.close();
  for (const { file, bytes } of backup) fs.writeFileSync(file, bytes);
  const files = fs.readdirSync(reading.root);

  expect((await reading.read()).sessions.size).toBe(10);
  expect(fs.readdirSync(reading.root)).toEqual(files);
  expect(reading.problems).toEqual([expect.stringContaining('-shm')]);

  connect().db.pragma('user_version');
  expect(await added()).toMatchObject([{ text: 'one more thing' }]);
  expect(reading.problems).toEqual([]);
});

test('a bad row costs its message, and stays reported', async () => {
  const { add } = connect();
  add('user', '{"type":"text","te');
  add('user', text('still here'));
  expect(await added()).toMatchObject([{ text: 'still here' }]);
  add('user', text('elsewhere'), SCRIPTED);
  expect((await reading.read()).problems).toEqual([`session ${SESSION}: 1 message could not be read`]);
});

test('messages that hold no prompt are reported as a format change, and no messages are not', async () => {
  const { db } = connect();
  db.exec(`UPDATE message SET data = '{"role":"person"}'`);
  expect((await reading.read()).problems).toEqual([expect.stringContaining('format change')]);
  db.exec('DELETE FROM message');
  expect((await reading.read()).problems).toEqual([]);
});

test('ten new sessions without a prompt are a format change, whatever the older ones hold', async () => {
  const { insert, add } = connect();
  const columns = { project_id: 'global', slug: 's', directory: '/home/dev/shop', title: 't', version: '3' };
  const start = (part: object, more = {}) => add('user', part, insert('session', { ...columns, ...more }));
  const unknown = { type: 'input_text', text: 'hello' };
  const alarm = [expect.stringContaining('format change')];

  for (let count = 0; count < 9; count++) start(unknown);
  start(unknown, { parent_id: SESSION });
  insert('session', columns);
  expect((await reading.read()).problems).toEqual([]);
  start(unknown);
  expect((await reading.read()).problems).toEqual(alarm);
  insert('session', columns);
  expect((await reading.read()).problems).toEqual(alarm);
  start(text('hello'));
  expect((await reading.read()).problems).toEqual([]);
});

test.each(['Why does it print\nBase directory for this skill: /x/tidy\nin the log?', '/tmp is full, clean it'])(
  '%j is a prompt, and no skill or command',
  async (words) => {
    connect().add('user', text(words));
    expect(await added()).toEqual([{ type: 'prompt', form: 'prompt', text: words }]);
  },
);

test('text typed into a rejection is a prompt, and an ordinary tool error is nothing', async () => {
  const { add } = connect();
  const error = 'The user rejected permission to use this specific tool call with the following feedback: use pnpm';
  add('assistant', tool('bash', { status: 'error', error }));
  add('assistant', tool('edit', { status: 'error', error: 'Could not find oldString in the file.' }));
  expect(await added()).toEqual([
    { type: 'denial', by: 'owner', tool: 'bash', reason: 'use pnpm' },
    { type: 'prompt', form: 'feedback', text: 'use pnpm' },
  ]);
});

test('only the quotes that `opencode run` added are removed', async () => {
  const { add } = connect();
  add('user', text('"say \\"hi\\" twice"\npiped'), SCRIPTED);
  add('user', text('"cart total" is wrong in "checkout page"'));
  await reading.read();
  expect(reading.prompts(SCRIPTED).at(-1)).toBe('say "hi" twice\npiped');
  expect(reading.prompts(SESSION).at(-1)).toBe('"cart total" is wrong in "checkout page"');
});

test("a project's commands are recognised, from files and from its config, also in a subfolder", async () => {
  const project = path.join(reading.machine.userHome, 'shop');
  reading.put(path.join(project, '.opencode/command/log.md'), 'Summarise these commits for $1:\n!`git log`\nBe brief.');
  reading.put(path.join(project, 'opencode.jsonc'), '{"command":{"ship":{"template":"Tag it and push the tag"},}}');
  const { db, add } = connect();
  db.prepare('UPDATE session SET directory = ?').run(path.join(project, 'src'));
  add('user', text('Summarise these commits for Ada:\nabc fix\nBe brief.'));
  add('user', text('Tag it and push the tag\n\nv2'));
  expect(await added()).toMatchObject([{ form: 'command' }, { form: 'command', text: '/ship v2' }]);
});

test('a session outside its main checkout is marked as a worktree of it', async () => {
  const { db } = connect();
  db.prepare("UPDATE session SET directory = '/data/worktree/calm-otter' WHERE id = ?").run(SESSION);
  const marked = [...(await reading.read()).sessions.values()].filter(({ worktree }) => worktree);
  expect(marked).toMatchObject([{ worktree: { checkout: '/data/worktree/calm-otter', project: '/home/dev/shop' } }]);
});

describe('2.x', () => {
  function upgrade() {
    const { db, insert } = connect();
    db.exec(`CREATE TABLE session_v2 (id text PRIMARY KEY, parent_id text, fork_session_id text,
      directory text NOT NULL, time_created integer NOT NULL, time_updated integer NOT NULL)`);
    const session = (id: string, more = {}) => insert('session_v2', { id, directory: '/home/dev/shop', ...more });
    const add = (session_id: string, type: string, data: object, more = {}) =>
      insert('session_message', { session_id, type, seq: clock, data, ...more });
    return { db, session, add };
  }

  test('is read without the 1.x tables, and forks, children and synthetic rows add nothing', async () => {
    const { db, session, add } = upgrade();
    db.exec('DROP TABLE part; DROP TABLE message; DROP TABLE session');
    const use = (name: string, state: object) => ({ type: 'tool', id: name, name, state });
    const content = [
      use('shell', { status: 'completed', input: { command: 'make' }, content: [text('boom')], metadata: { exit: 2 } }),
      use('edit', { status: 'completed', input: { path: '/home/dev/shop/a.js' }, content: [text('ok')] }),
      use('write', { status: 'error', input: {}, error: { type: 'permission.rejected', message: 'not there' } }),
    ];
    session('a');
    add('a', 'user', { text: 'build it' }, { time_created: LATER });
    add('a', 'synthetic', { text: 'Agree a definition of done first.' });
    add('a', 'assistant', { model: { id: 'gpt-6' }, content, error: { type: 'aborted', message: 'Aborted' } });
    add('a', 'compaction', { summary: 'build it' });
    session('fork', { fork_session_id: 'a' });
    add('fork', 'user', { text: 'build it' }, { time_created: LATER });
    session('child', { parent_id: 'a' });
    add('child', 'user', { text: 'find the totals' });

    expect((await reading.read()).happenings()).toEqual([
      { type: 'prompt', form: 'prompt', text: 'build it' },
      { type: 'command', command: 'make', failed: true, output: 'boom' },
      { type: 'edit', path: '/home/dev/shop/a.js' },
      { type: 'denial', by: 'owner', tool: 'write', reason: 'not there' },
      { type: 'prompt', form: 'feedback', text: 'not there' },
      { type: 'interrupt' },
    ]);
    expect([...reading.sessions.values()]).toMatchObject([{ model: 'gpt-6' }, { id: 'fork' }, { parent: 'a' }]);
  });

  test('continues a moved session without repeating it or forgetting that it was scripted', async () => {
    await reading.read();
    const { db, session, add } = upgrade();
    const first = db.prepare('SELECT id, time_created FROM message WHERE session_id = ? ORDER BY id').get(SCRIPTED);
    session(SCRIPTED, { time_created: 1 });
    add(
      SCRIPTED,
      'user',
      { text: 'Proofread\n\n[Attachment unavailable after migration: a.md (text/plain)]' },
      first ?? {},
    );
    add(SCRIPTED, 'user', { text: 'and the title' });
    expect((await reading.read()).prompts(SCRIPTED)).toEqual([
      'Proofread the draft post about caching',
      'and the title',
    ]);
    expect(reading.sessions.get(SCRIPTED)?.scripted).toBe(true);
  });
});

test('the JSON files from before 1.2 are read, and add nothing that the database also has', async () => {
  const { db } = connect();
  const moved = db.prepare('SELECT id FROM message WHERE session_id = ? ORDER BY id').pluck().get(SESSION);
  for (const [session, message] of [
    ['ses_old', 'msg_old'],
    [SESSION, moved],
  ]) {
    const time = { created: LATER };
    reading.put(`storage/session/global/${session}.json`, JSON.stringify({ id: session, directory: '/old', time }));
    reading.put(`storage/message/${session}/${message}.json`, JSON.stringify({ id: message, role: 'user', time }));
    reading.put(`storage/part/${message}/prt_1.json`, JSON.stringify(text('from a file')));
  }
  expect(await added()).toEqual([]);
  expect(reading.prompts('ses_old')).toEqual(['from a file']);
});

test.each([
  `CREATE TABLE session (id, directory, time_created, time_updated);
   CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, session_id, data);
   INSERT INTO session VALUES ('a', '/shop', 5, 5), ('b', '/shop', 5, 5);
   INSERT INTO message SELECT id, id, 6, '{"role":"user"}' FROM session;
   INSERT INTO part SELECT id, id, id, '{"type":"text","text":"build it"}' FROM session`,
  `CREATE TABLE session_v2 (id, directory, time_created, time_updated);
   CREATE TABLE session_message (session_id, type, seq, data);
   INSERT INTO session_v2 VALUES ('a', '/shop', 5, 5), ('b', '/shop', 5, 5);
   INSERT INTO session_message SELECT id, 'user', 1, '{"text":"build it"}' FROM session_v2`,
])('a database with only the essential columns is read (%#)', async (script) => {
  fs.rmSync(path.join(reading.root, 'opencode.db'));
  connect().db.exec(script);
  await reading.read();
  expect([reading.prompts('a'), reading.prompts('b'), reading.problems]).toEqual([['build it'], ['build it'], []]);
});
