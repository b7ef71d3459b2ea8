import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, StoreReading } from '@/e2e/support/store-reading';
import { Timeline } from '@/e2e/support/timeline';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { store } from './store';

const START = Date.parse('2026-03-01T10:00:00Z');
const FILE = 'sessions/--shop--/2026-03-01T10-00-00-000Z_one.jsonl';

const header = (more = {}) => ({ type: 'session', id: 'one', timestamp: iso(START), cwd: '/shop', ...more });
const row = (second: number, message: object) => {
  const timestamp = START + second * 1000;
  return { type: 'message', timestamp: iso(timestamp), message: { ...message, timestamp } };
};
const said = (second: number, content: string) => row(second, { role: 'user', content });
const call = (name: string, input: object) =>
  row(20, { role: 'assistant', content: [{ type: 'toolCall', id: 'c', name, arguments: input }] });
const failure = (text: string) => row(21, { role: 'toolResult', toolCallId: 'c', content: [{ text }], isError: true });

function readingOf(...rows: object[]): Promise<StoreReading> {
  const reading = new StoreReading(store);
  reading.put(FILE, rows);
  return reading.read();
}

test('what the real program wrote reads as what happened in it', async () => {
  const reading = new StoreReading(store);
  fs.cpSync(path.join(import.meta.dirname, 'fixtures', '1.11.0', 'home'), reading.machine.userHome, {
    recursive: true,
  });
  const [first] = (await reading.read()).sessions.keys();
  expect(reading.happenings(first).filter((one) => one.type !== 'prompt' || one.form === 'command')).toEqual([
    { type: 'edit', path: path.normalize('/home/dev/shop/CHANGELOG.md'), change: '+- release' },
    { type: 'command', command: 'echo bumped', failed: false },
    { type: 'command', command: 'echo "1 failing" >&2; exit 3', failed: true, output: '1 failing' },
    { type: 'prompt', form: 'command', text: '!git status' },
    { type: 'denial', by: 'hook', tool: 'write', reason: 'This file is locked' },
    { type: 'prompt', form: 'command', text: '/skill:tidy only the caches' },
    { type: 'skill', by: 'owner', name: 'tidy' },
    { type: 'prompt', form: 'command', text: '/risks checkout' },
    { type: 'interrupt' },
    { type: 'skill', by: 'agent', name: 'tidy' },
  ]);
});

test('summaries, messages from extensions and attached files were not typed', async () => {
  const reading = await readingOf(
    header(),
    said(10, '<file name="/shop/notes.md">\nAlways use tabs\n</file>\nsummarise this'),
    { type: 'custom_message', timestamp: iso(START), content: 'Remember the plan' },
    row(11, { role: 'custom', content: 'Remember the plan' }),
    { type: 'compaction', summary: 'Notes', retainedTail: [said(10, 'summarise this').message] },
  );
  expect(reading.prompts()).toEqual(['summarise this']);
});

test.each(['parentSession', 'branchedFrom'])(
  'what a fork by %s copied counts once, with or without the original',
  async (key) => {
    const timeline = new Timeline();
    const put = (id: string, ...rows: object[]) =>
      timeline.sandbox.write(path.join('.pi/agent', FILE.replace('one', id)), jsonLines(rows));
    const prompts = async () => {
      await timeline.harvest();
      return openIndex(timeline.pantry).$client.prepare('SELECT session, text FROM prompts ORDER BY at').raw().all();
    };
    put('one', header({ [key]: '/gone/2026-03-01_first.jsonl' }), said(-60, 'copied'), said(10, 'new'));
    expect(await prompts()).toEqual([
      ['one', 'copied'],
      ['one', 'new'],
    ]);
    put('first', header({ id: 'first', timestamp: iso(START - 90_000) }), said(-60, 'copied'));
    expect(await prompts()).toEqual([
      ['first', 'copied'],
      ['one', 'new'],
    ]);
  },
);

test('a fork leaves out what it copied while the original is there', async () => {
  const reading = new StoreReading(store);
  const original = reading.put(FILE.replace('one', 'first'), [header({ id: 'first' })]);
  reading.put(FILE, [header({ parentSession: original }), said(-60, 'copied'), said(10, 'new')]);
  expect((await reading.read()).prompts()).toEqual(['new']);
});

test('a file of format 1 counts once after pi gives its rows ids', async () => {
  const reading = await readingOf(header(), said(10, 'hello'));
  reading.put(FILE, [header({ version: 3 }), { ...said(10, 'hello'), id: 'a1b2c3d4', parentId: null }]);
  expect((await reading.read()).prompts()).toEqual(['hello']);
});

test('a prompt from the command line is a scripted run, until the owner adds another', async () => {
  const reading = await readingOf(header(), said(0.2, 'triage the issues'));
  expect(reading.sessions.get('one')?.scripted).toBe(true);
  fs.appendFileSync(path.join(reading.root, FILE), jsonLines([said(30, 'close the first')]));
  expect((await reading.read()).sessions.get('one')?.scripted).toBe(false);
});

test('a result that arrives after a harvest finds its call', async () => {
  const reading = await readingOf(header(), call('powershell', { command: 'npm test' }));
  fs.appendFileSync(path.join(reading.root, FILE), jsonLines([failure('slow\n\nCommand timed out after 5 seconds')]));
  expect((await reading.read()).happenings()).toEqual([
    { type: 'command', command: 'npm test', failed: true, output: 'slow' },
  ]);
});

test('an edit that missed is neither an edit nor a refusal', async () => {
  const reading = await readingOf(header(), call('edit', { path: 'a.js' }), failure('Could not find the exact text'));
  expect(reading.happenings()).toEqual([]);
});

test("both of pi's variables are honoured, and other logs in its folder are left alone", async () => {
  const env = { PI_CODING_AGENT_DIR: '~/agent', PI_CODING_AGENT_SESSION_DIR: '/logs' };
  expect(store.roots({ env, userHome: '/me' })).toEqual([path.resolve('/me/agent'), '/logs']);
  const reading = new StoreReading(store);
  reading.put(path.basename(FILE), [header(), said(10, 'hello')]);
  reading.put('run-history.jsonl', [{ task: 'other' }]);
  expect([(await reading.read()).prompts(), reading.problems]).toEqual([['hello'], []]);
});
