import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { StoreReading } from '@/e2e/support/store-reading';
import { ingest } from '@/harvest/ingest/ingest';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { allSessions } from '@/lib/history/sessions/all';
import { listSessions } from '@/lib/history/sessions/list';
import { databaseIn, editorRoot } from './layout';
import { store } from './store';
import { putValues } from './write-database';

const START = Date.parse('2026-03-01T10:00:00Z');

const said = (text: string) => ({ role: 'user', message: { content: [{ type: 'text', text }] } });
const asked = (text: string, before = '') => said(`${before}<user_query>\n${text}\n</user_query>`);
const used = (name: string, input: unknown) => ({
  role: 'assistant',
  message: { content: [{ type: 'tool_use', name, input }] },
});
const transcriptOf = (folder: string, name = 'one/one.jsonl') =>
  `projects/${folder.replace(/\W+/g, '-').replace(/^-/, '')}/agent-transcripts/${name}`;

function putChat(root: string, id: string, bubbles: object[], more = {}): void {
  const fullConversationHeadersOnly = bubbles.map((_, place) => ({ bubbleId: `b${9 - place}` }));
  putValues(databaseIn(root), 'cursorDiskKV', {
    [`composerData:${id}`]: { createdAt: START, fullConversationHeadersOnly, ...more },
    ...Object.fromEntries(bubbles.map((bubble, place) => [`bubbleId:${id}:b${9 - place}`, bubble])),
  });
}

describe('a transcript', () => {
  let reading: StoreReading;
  beforeEach(() => {
    reading = new StoreReading({ ...store, roots: (machine) => store.roots(machine).slice(1) });
  });

  test('gives what was typed and done, at the minute that it names', async () => {
    reading.put(transcriptOf('/gone/my.shop'), [
      said('<user_info>\nOS: linux\n</user_info>'),
      asked('fix the cart', '<timestamp>Sunday, Mar 1, 2026, 3:30 PM (UTC+5:30)</timestamp>\n'),
      used('Read', { path: '/gone/my.shop/.cursor/skills/release/SKILL.md' }),
      used('StrReplace', { path: '/gone/my.shop/cart.js' }),
      used('ApplyPatch', '*** Begin Patch\n*** Add File: /gone/my.shop/tax.js\n+1\n*** End Patch'),
      used('Shell', { command: 'npm test' }),
      { type: 'turn_ended', status: 'aborted' },
      asked('Cart plan\n\nImplement the plan as specified, it is attached for your reference.'),
      asked('Briefly inform the user about the task result.', '<system_notification>done</system_notification>\n'),
    ]);
    expect((await reading.read()).happenings()).toEqual([
      { type: 'prompt', form: 'prompt', text: 'fix the cart' },
      { type: 'skill', by: 'agent', name: 'release' },
      { type: 'edit', path: '/gone/my.shop/cart.js' },
      { type: 'edit', path: '/gone/my.shop/tax.js' },
      { type: 'command', command: 'npm test', failed: null },
      { type: 'interrupt' },
    ]);
    expect(reading.sessions.get('one')).toEqual({ id: 'one', cwd: '/gone/my.shop', startedAt: START });
  });

  test('belongs to the one real folder that has its name, and to none if two have', async () => {
    const inHome = (folder: string) => path.join(fs.realpathSync.native(reading.machine.userHome), folder);
    for (const folder of ['.work/my_shop', 'my-blog', 'my/blog']) fs.mkdirSync(inHome(folder), { recursive: true });
    reading.put(transcriptOf(inHome('.work/my_shop')), [asked('hello')]);
    reading.put(transcriptOf(inHome('my-blog'), 'two.jsonl'), [asked('hello')]);
    const { sessions } = await reading.read();
    expect([sessions.get('one')?.cwd, sessions.get('two')?.cwd]).toEqual([inHome('.work/my_shop'), undefined]);
  });

  test('of a deleted folder lies below what is left of its path, unless nothing is', async () => {
    const clients = path.join(fs.realpathSync.native(reading.machine.userHome), 'my clients');
    fs.mkdirSync(clients);
    reading.put(transcriptOf(path.join(clients, 'Big-shop')), [asked('hello')]);
    reading.put(transcriptOf('empty-window', 'two.jsonl'), [asked('hello')]);
    const { sessions } = await reading.read();
    expect([sessions.get('one')?.cwd, sessions.get('two')?.cwd]).toEqual([path.join(clients, 'Big-shop'), undefined]);
  });

  test('from Windows finds its folder in the mark of trust, or in a path that it names', async () => {
    reading.put(transcriptOf('c:\\dev\\shop'), [asked('hello'), used('Write', { path: 'c:\\dev\\shop\\a.js' })]);
    reading.put(transcriptOf('c:\\dev\\blog', 'two.jsonl'), [asked('hello')]);
    reading.put('projects/c-dev-blog/.workspace-trusted', JSON.stringify({ workspacePath: 'c:\\dev\\blog' }));
    const { sessions } = await reading.read();
    expect([sessions.get('one')?.cwd, sessions.get('two')?.cwd]).toEqual(['C:\\dev\\shop', 'C:\\dev\\blog']);
  });

  test("of a child has no prompt of the owner's", async () => {
    reading.put(transcriptOf('/shop', 'one/subagents/child.jsonl'), [asked('list'), used('Shell', { command: 'ls' })]);
    expect((await reading.read()).happenings()).toEqual([{ type: 'command', command: 'ls', failed: null }]);
    expect(reading.sessions.get('child')?.parent).toBe('one');
  });

  test('in the older plain text reads alike, and counts once when it is carried on', async () => {
    const lines = [
      'user:',
      '<user_query>',
      'hello',
      '</user_query>',
      'assistant:',
      '[Tool call] Shell',
      '  command: ls',
    ];
    reading.put(transcriptOf('/shop', 'one.txt'), lines.join('\r\n'));
    expect((await reading.read()).happenings()).toMatchObject([{ text: 'hello' }, { command: 'ls' }]);
    reading.put(transcriptOf('/shop'), [asked('hello'), asked('hello')]);
    expect((await reading.read()).prompts()).toEqual(['hello', 'hello']);
  });

  test('in an unknown format is reported, and one that failed at once is not', async () => {
    reading.put(transcriptOf('/shop', 'two.jsonl'), [{ type: 'turn_ended', status: 'error' }]);
    reading.put(transcriptOf('/shop'), [{ role: 'person', text: 'hello' }]);
    expect((await reading.read()).problems).toEqual([expect.stringMatching(/format change/)]);
  });
});

describe('the database', () => {
  let reading: StoreReading;
  beforeEach(() => {
    reading = new StoreReading(store);
  });
  const hello = { type: 1, text: 'hello' };

  test("gives no draft, copy, child's task or message of Cursor's own", async () => {
    const copied = { type: 1, text: 'copied', createdAt: iso(START - 60_000) };
    putChat(reading.root, 'one', [copied, hello, { ...hello, isSimulatedMsg: true }], { text: 'a draft' });
    putChat(reading.root, 'child', [hello], { subagentInfo: { parentComposerId: 'one' } });
    putChat(reading.root, 'rival', [hello], { isBestOfNSubcomposer: true });
    putChat(reading.root, 'unused', []);
    expect([(await reading.read()).prompts(), reading.problems]).toEqual([['hello'], []]);
    expect([...reading.sessions.values()]).toMatchObject([{ id: 'one' }, { id: 'child', parent: 'one' }]);
  });

  test('gives nothing that lies under another key', async () => {
    putChat(reading.root, 'one', [hello]);
    const login = { createdAt: START, conversation: [{ type: 1, text: 'a token' }] };
    putValues(databaseIn(reading.root), 'cursorDiskKV', { 'cursorAuth/accessToken': login, composerDataX: login });
    putValues(databaseIn(reading.root), 'ItemTable', { 'composerData:two': login });
    expect((await reading.read()).prompts()).toEqual(['hello']);
  });

  test('gives the result of a command that was still running, and the oldest chats', async () => {
    const tool = { name: 'run_terminal_cmd', rawArgs: '{"command":"npm test"}' };
    putChat(reading.root, 'old', [], { conversation: [hello] });
    putChat(reading.root, 'one', [{ type: 2, toolFormerData: { ...tool, status: 'loading' } }]);
    expect((await reading.read()).happenings()).toMatchObject([{ text: 'hello' }]);
    const result = '{"output":"1 failing","exitCodeV2":1}';
    putChat(reading.root, 'one', [{ type: 2, toolFormerData: { ...tool, status: 'completed', result } }]);
    expect((await reading.read()).happenings('one')).toEqual([
      { type: 'command', command: 'npm test', failed: true, output: '1 failing' },
    ]);
  });

  test("finds an older chat's folder once its window lists it", async () => {
    putChat(reading.root, 'one', [hello]);
    expect((await reading.read()).sessions.get('one')?.cwd).toBeUndefined();
    const window = reading.put('workspaceStorage/a1/workspace.json', '{"folder": "file:///dev/shop"}');
    putValues(path.join(window, '..', 'state.vscdb'), 'ItemTable', {
      'composer.composerData': { allComposers: [{ composerId: 'one' }] },
    });
    putChat(reading.root, 'two', [hello]);
    expect((await reading.read()).sessions.get('one')?.cwd).toBe('/dev/shop');
  });

  test('puts a chat that no window lists where its files are', async () => {
    const read = (targetFile: string) => ({
      type: 2,
      toolFormerData: { name: 'read_file', params: JSON.stringify({ targetFile }) },
    });
    putChat(reading.root, 'one', [hello, read('/dev/.cursor/plans/a.md'), read('b.js'), read('/dev/shop/src/a.js')]);
    expect((await reading.read()).sessions.get('one')?.cwd).toBe('/dev/shop/src');
  });

  test('reports a damaged message, and reads the rest', async () => {
    putChat(reading.root, 'one', [{ kind: 'new' }, hello]);
    expect([(await reading.read()).prompts(), reading.problems]).toEqual([
      ['hello'],
      ['chat one: 1 record could not be read'],
    ]);
  });
});

describe('a chat in both stores', () => {
  const rows = [asked('fix the cart'), asked('fix the cart')];
  const bubbles = rows.map(() => ({ type: 1, text: 'fix the cart' }));

  function bothStores() {
    const sandbox = new Sandbox();
    const project = sandbox.makeRepository('shop');
    const putTranscript = (lines: object[]) =>
      sandbox.write(`.cursor/${transcriptOf(project)}`, lines.map((line) => JSON.stringify(line)).join('\n'));
    async function harvest() {
      expect(await ingest(sandbox.pantry)).toEqual([]);
      return listSessions(sandbox.pantry).sessions;
    }
    return { sandbox, project, root: editorRoot(sandbox.pantry), putTranscript, harvest };
  }

  test("counts once, as the database has it, in the transcript's folder", async () => {
    const { project, root, putTranscript, harvest } = bothStores();
    putTranscript([...rows, asked('Carry on towards the goal')]);
    putChat(root, 'one', [...bubbles, { type: 1, text: 'Carry on towards the goal', isSimulatedMsg: true }]);
    expect(await harvest()).toMatchObject([{ project, prompts: ['fix the cart', 'fix the cart'] }]);
  });

  test('counts once when its transcript is read first', async () => {
    const { project, root, putTranscript, harvest } = bothStores();
    putTranscript(rows);
    await harvest();
    putChat(root, 'one', bubbles);
    expect(await harvest()).toMatchObject([{ project, prompts: ['fix the cart', 'fix the cart'] }]);
  });

  test('is left out if its project is excluded', async () => {
    const { sandbox, project, root, harvest } = bothStores();
    sandbox.configure({ projects: { [project]: { excluded: true } } });
    putChat(root, 'one', [{ ...bubbles[0], workspaceUris: [pathToFileURL(project).href] }]);
    expect(await harvest()).toEqual([]);
  });
});

describe('a chat that names no folder or file is left out with its project', () => {
  const hello = { type: 1, text: 'hello' };
  type Place = { root: string; project: string; inWindow: (values: Record<string, unknown>) => void };
  const listed = (root: string, workspaceIdentifier: object) =>
    putValues(databaseIn(root), 'ItemTable', {
      'composer.composerHeaders': {
        allComposers: [{ composerId: 'other' }, { composerId: 'one', workspaceIdentifier }],
      },
    });

  test.each<[string, (place: Place) => unknown]>([
    ["the editor's list of chats", ({ root, project }) => listed(root, { uri: { fsPath: project } })],
    ['the window that this list names', ({ root }) => listed(root, { id: 'a1' })],
    ['the window that it names', ({ root }) => putChat(root, 'one', [hello], { workspaceIdentifier: { id: 'a1' } })],
    [
      "a window's pane",
      ({ inWindow }) =>
        inWindow({ 'workbench.panel.composerChatViewPane.p': { 'workbench.panel.aichat.view.one': {} } }),
    ],
    ["a window's view", ({ inWindow }) => inWindow({ 'workbench.panel.aichat.view.one': {} })],
    [
      "its project's folder in Cursor's own",
      ({ root, project }) => {
        const workspaceProjectDir = path.join('/home/any/.cursor', transcriptOf(project), '../../..');
        putChat(root, 'one', [{ ...hello, workspaceProjectDir }]);
      },
    ],
    [
      'its parent',
      ({ root, project }) => {
        putChat(root, 'one', [hello], { subagentInfo: { parentComposerId: 'parent' } });
        putChat(root, 'parent', [hello], { workspaceIdentifier: { uri: { fsPath: project } } });
      },
    ],
  ])('by %s', async (_, tell) => {
    const sandbox = new Sandbox();
    const project = sandbox.makeRepository('shop');
    sandbox.configure({ projects: { [project]: { excluded: true } } });
    const root = editorRoot(sandbox.pantry);
    const window = path.join(root, 'workspaceStorage/a1');
    sandbox.write(path.join(window, 'workspace.json'), JSON.stringify({ folder: pathToFileURL(project).href }));
    putChat(root, 'one', [hello]);
    putChat(root, 'other', [hello]);
    tell({ root, project, inWindow: (values) => putValues(path.join(window, 'state.vscdb'), 'ItemTable', values) });
    expect(await ingest(sandbox.pantry)).toEqual([]);
    expect(allSessions(openIndex(sandbox.pantry)).map(({ id }) => id)).toEqual(['other']);
  });
});

test('a chat that was stored with no folder is hidden once it turns out to be of an excluded project', async () => {
  const sandbox = new Sandbox();
  const project = sandbox.makeRepository('shop');
  sandbox.configure({ projects: { [project]: { excluded: true } } });
  const root = editorRoot(sandbox.pantry);
  putChat(root, 'one', [{ type: 1, text: 'hello' }]);
  await ingest(sandbox.pantry);
  expect(listSessions(sandbox.pantry).sessions).toHaveLength(1);
  putChat(root, 'one', [{ type: 1, text: 'hello' }], { workspaceIdentifier: { uri: { fsPath: project } } });
  await ingest(sandbox.pantry);
  expect(listSessions(sandbox.pantry).sessions).toEqual([]);
});
