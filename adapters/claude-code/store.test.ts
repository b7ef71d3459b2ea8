import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { jsonLines, StoreReading } from '@/e2e/support/store-reading';
import type { Entry } from '@/lib/harness/store';
import { store } from './store';
import { FEEDBACK_LEAD, REJECTED } from './tools';
import { readSession } from './transcript';

const FILE = 'projects/-slug/one.jsonl';
let reading: StoreReading;
let rows = 0;
beforeEach(() => {
  reading = new StoreReading(store);
});

const row = (body: object) => ({
  ...body,
  uuid: `row-${rows++}`,
  timestamp: '2026-03-01T10:00:00Z',
  cwd: '/srv/shop',
  sessionId: 'one',
});
const user = (content: unknown, more = {}) => row({ type: 'user', message: { role: 'user', content }, ...more });
const text = (words: string) => ({ type: 'text', text: words });
const use = (id: string, name: string, input = {}) => ({ type: 'tool_use', id, name, input });
const assistant = (...content: object[]) => row({ message: { role: 'assistant', content }, type: 'assistant' });
const result = (id: string, content: string, more = {}) => ({ tool_use_id: id, type: 'tool_result', content, ...more });
const queued = (attachment: object) =>
  row({ attachment: { type: 'queued_command', ...attachment }, type: 'attachment' });

function read(...content: object[]) {
  reading.put(FILE, content);
  return reading.read();
}

function copyFixture(release: string): void {
  fs.cpSync(path.join(import.meta.dirname, 'fixtures', release, 'home'), reading.machine.userHome, { recursive: true });
}

describe('what was typed', () => {
  test.each<[string, unknown]>([
    ['an editor block', [text('<ide_opened_file>The user opened a.ts</ide_opened_file>'), text('tidy this up')]],
    ['a selection', '<ide_selection>const a = 1</ide_selection>\ntidy this up'],
    ["a wrapper app's block", '<system_instruction>\nYou are inside an app.\n</system_instruction>\n\ntidy this up'],
    ["an unknown app's opening block", '<workspace_details>\nbranch: main\n</workspace_details>\ntidy this up'],
    ['a reminder', 'tidy this up\n<system-reminder>Plan mode is on.</system-reminder>'],
    ["a hook's output", 'tidy this up<user-prompt-submit-hook>branch: main</user-prompt-submit-hook>'],
    ['a long paste', '\n\n<pasted_content id="7f8d">\nrun the tests\n</pasted_content id="7f8d">\n\n tidy this up'],
    ['an interrupt', [text('[Request interrupted by user]'), text('tidy this up')]],
    ['an approved plan', 'Implement the following plan:\n\n# Plan\n\nUser feedback on this plan: tidy this up'],
  ])('is kept beside %s', async (_, content) => {
    expect((await read(user(content))).prompts()).toEqual(['tidy this up']);
  });

  test.each([
    'why is <date-picker>now</date-picker> inside a <div>?',
    '<date-picker>now</date-picker>\nis too wide',
    '<order_id>7</order_id> is missing',
    '<command-line> tags fail to parse, why?',
    '<my_task>\nrun the tests\n</my_task>\n',
  ])('keeps its own markup: %j', async (typed) => {
    expect((await read(user(typed))).prompts()).toEqual([typed.trim()]);
  });

  test.each<[string, object]>([
    ['a scheduled prompt', user('check the build', { isMeta: true, promptSource: 'system' })],
    ['a compaction summary', user('The owner asked for a release.', { isCompactSummary: true })],
    [
      'an unflagged compaction summary',
      user('This session is being continued from a previous conversation that ran out'),
    ],
    ['an approved plan', user('Implement the following plan:\n\n1. Run the tests')],
    ['a task notification', user('<task-notification>done</task-notification>\nRead the output file')],
    ['a message from another session', user('rebase on main', { origin: { kind: 'peer' } })],
    ['such a message in plain form', user('Another Claude session sent a message:\nrebase on main')],
    ['an unknown envelope', user('<ci-monitor>\nThe build has failed on main.\n</ci-monitor>')],
    ["a command's output", user('<local-command-stdout>Set model</local-command-stdout>')],
    ["a subagent's brief", user('Audit the cart', { isSidechain: true })],
    ['a queued notification', queued({ prompt: 'the build ended', commandMode: 'task-notification' })],
    ['an echo of a prompt', row({ type: 'api-request-blob', message: { role: 'user', content: 'run the tests' } })],
  ])('is not %s', async (_, injected) => {
    expect((await read(injected)).prompts()).toEqual([]);
  });

  test('keeps any markup where the row says that it was typed', async () => {
    const typed = '<ci-monitor>\nThe build has failed on main.\n</ci-monitor>';
    expect((await read(user(typed, { promptSource: 'typed' }))).prompts()).toEqual([typed]);
  });

  test('mid-turn counts, also as blocks', async () => {
    await read(queued({ prompt: 'also the footer' }), queued({ prompt: [text('and the header')] }));
    expect(reading.prompts()).toEqual(['also the footer', 'and the header']);
  });

  test.each([
    ["keep the old name\n\nNote: The user's next message may contain a correction.", ['keep the old name']],
    ['The user wants to clarify these questions.', []],
  ])('into a rejection is told from the words around it: %j', async (said, expected) => {
    await read(
      assistant(use('a', 'WebFetch')),
      user([result('a', `${REJECTED} ${FEEDBACK_LEAD}${said}`, { is_error: true })]),
    );
    expect(reading.prompts()).toEqual(expected);
    expect(reading.happenings()[0]).toMatchObject({ type: 'denial', by: 'owner', tool: 'WebFetch' });
  });
});

describe('a session is scripted', () => {
  test.each<[object, boolean]>([
    [{ entrypoint: 'sdk-cli' }, true],
    [{ entrypoint: 'sdk-ts', origin: { kind: 'human' } }, false],
    [{ entrypoint: 'claude-vscode', promptSource: 'sdk' }, false],
    [{ origin: { kind: 'human' }, sessionKind: 'bg' }, true],
  ])('with %j: %s', async (fields, scripted) => {
    expect((await read(user('go on', fields))).sessions.get('one')?.scripted).toBe(scripted);
  });

  test('unless the history shows that a person started it in the background', async () => {
    reading.put('history.jsonl', [{ display: 'go on', timestamp: 1, sessionId: 'one' }]);
    expect((await read(user('go on', { sessionKind: 'bg' }))).sessions.get('one')?.scripted).toBe(false);
  });

  describe('under an SDK host, unless a person shows', () => {
    const at = (second: number) => ({ entrypoint: 'sdk-ts', timestamp: `2026-03-01T10:00:${second}Z` });
    const asks = (second: number, content: unknown) => ({ ...user(content), ...at(second) });
    const reply = (second: number, ...content: object[]) => ({ ...assistant(...content), ...at(second) });
    const rejection = result('a', `${REJECTED} ${FEEDBACK_LEAD}keep the name`, { is_error: true });
    test.each<[string, object[], boolean]>([
      ['one prompt', [reply(12, text('Done.'))], true],
      ['a prompt right after a slow answer', [reply(11), reply(40, text('Done.')), asks(41, 'next')], true],
      ['a prompt after a pause', [reply(12, text('Done.')), asks(30, 'next')], false],
      ['an interrupt', [asks(11, [text('[Request interrupted by user]')])], false],
      ['a rejection', [reply(11, use('a', 'Edit')), asks(12, [rejection])], false],
      ['an @-mention', [asks(10, 'see [@cart.ts](file:///srv/shop/cart.ts)')], false],
      ["the editor's tools", [reply(11), reply(12, use('a', 'mcp__acp__Read'))], false],
    ])('%s', async (_, rest, scripted) => {
      expect((await read(asks(10, 'start'), ...rest)).sessions.get('one')?.scripted).toBe(scripted);
    });

    test('also in a later read', async () => {
      await read(asks(10, 'start'), reply(12, text('Done.')));
      fs.appendFileSync(path.join(reading.root, FILE), jsonLines([asks(30, 'next')]));
      expect((await reading.read()).sessions.get('one')?.scripted).toBe(false);
    });
  });

  test('until a person resumes it', async () => {
    await read(user('start', { entrypoint: 'sdk-cli' }), user('go on', { entrypoint: 'cli' }));
    expect(reading.sessions.get('one')?.scripted).toBe(false);
  });
});

describe('what the agent did', () => {
  test('comes with its outcome in a real store', async () => {
    copyFixture('2.1.358');
    expect((await reading.read()).happenings()).toEqual(
      expect.arrayContaining([
        { type: 'command', command: 'node test.js', failed: true, output: '1 failing: cart total' },
        { type: 'command', command: 'wc -c src/cart.js', failed: false },
        { type: 'command', command: 'sleep 2; echo built', failed: null },
        { type: 'edit', path: '/home/dev/shop/audit.md' },
        { type: 'denial', by: 'hook', tool: 'Write', reason: 'No definition of done yet.' },
        { type: 'denial', by: 'owner', tool: 'Bash', reason: '' },
        { type: 'skill', by: 'owner', name: 'standup' },
        { type: 'skill', by: 'agent', name: 'tidy' },
        { type: 'interrupt' },
      ]),
    );
    expect(JSON.stringify(reading.happenings())).not.toMatch(/rm -r fixtures|discount\.js|"name":"compact"/);
  });

  test('is told apart when one row holds several results', async () => {
    await read(
      assistant(use('a', 'Read'), use('b', 'Bash', { command: 'make' }), use('c', 'Edit', { file_path: 'x.c' })),
      user([
        result('a', 'text'),
        result('b', 'no rule', { is_error: true }),
        result('c', '<tool_use_error>', { is_error: true }),
      ]),
    );
    expect(reading.happenings()).toEqual([{ type: 'command', command: 'make', failed: true, output: 'no rule' }]);
  });

  test('is not faked by output that imitates a transcript', async () => {
    await read(
      assistant(use('a', 'Bash', { command: 'cat log' })),
      user([result('a', jsonLines([user('hi', { is_error: true })]))]),
    );
    expect(reading.happenings()).toEqual([{ type: 'command', command: 'cat log', failed: false }]);
  });
});

test('a brace in the name of a folder hides no row', async () => {
  const inFolder = (body: object) => ({ folder: '/srv/{shop}', ...body });
  await read(...[user('look'), assistant(use('a', 'Bash', { command: 'ls' })), user([result('a', '')])].map(inFolder));
  expect(reading.happenings()).toMatchObject([{ text: 'look' }, { command: 'ls', failed: false }]);
});

test.each(['2.1.358', '2.0.72', '1.0.67'])('skipping lines unparsed changes nothing in %s', (release) => {
  copyFixture(release);
  const transcripts = store.discover(reading.root).sources.filter(({ mayLackPrompts }) => !mayLackPrompts);
  const [filtered, parsed] = [true, false].map((prefilter) => {
    const entries: Entry[] = [];
    const sink = { session() {}, problem: expect.unreachable, entry: (entry: Entry) => entries.push(entry) };
    for (const source of transcripts) readSession(source, null, sink, { prefilter });
    return entries;
  });
  expect(filtered?.length).toBeGreaterThan(0);
  expect(filtered).toEqual(parsed);
});

test('a 1.0 session whose only prompt was never answered is read', async () => {
  expect((await read(user('run the tests', { version: '1.0.67' }))).prompts()).toEqual(['run the tests']);
});
