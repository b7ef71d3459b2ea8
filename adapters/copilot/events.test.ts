import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copySample, sampleStores } from '@/e2e/support/sample-stores';
import { StoreReading } from '@/e2e/support/store-reading';
import { iso } from '@/lib/base/time';
import { store } from './store';

const START = Date.parse('2026-03-01T10:00:00Z');

const event = (second: number, type: string, data: object = {}, more = {}) => {
  return { type, data, id: `${type}-${second}`, timestamp: iso(START + second * 1000), ...more };
};

function readingOf(...events: object[]): Promise<StoreReading> {
  const reading = new StoreReading(store);
  reading.put('session-state/one.jsonl', [event(0, 'session.start', { sessionId: 'one' }), ...events]);
  return reading.read();
}

test('what the real program wrote reads as what happened in it', async () => {
  const [sample] = sampleStores.filter(({ harness }) => harness === 'copilot');
  const reading = new StoreReading(store);
  copySample(sample, reading.machine.userHome);
  await reading.read();
  const [first, fork, refused] = sample.sessions.map(({ id }) => reading.happenings(id));
  expect(first.slice(0, 8)).toEqual([
    { type: 'prompt', form: 'prompt', text: 'Update the changelog and bump the version' },
    { type: 'edit', path: '/home/dev/shop/CHANGELOG.md', change: '+- release' },
    { type: 'command', command: 'echo bumped', failed: false },
    { type: 'prompt', form: 'prompt', text: 'Run the tests' },
    { type: 'command', command: 'echo "1 failing" >&2; exit 3', failed: true, output: '1 failing' },
    { type: 'prompt', form: 'command', text: '!git status' },
    { type: 'skill', by: 'owner', name: 'tidy' },
    { type: 'prompt', form: 'command', text: '/tidy only the caches' },
  ]);
  expect(fork).toMatchObject([{ text: 'Which file has the total?' }]);
  expect(refused.slice(1)).toEqual([
    { type: 'denial', by: 'owner', tool: 'create', reason: 'no, put it in cart.js' },
    { type: 'prompt', form: 'feedback', text: 'no, put it in cart.js' },
  ]);
  expect([...reading.sessions.values()].filter(({ scripted }) => scripted)).toHaveLength(1);
});

test('only what the owner typed is a prompt', async () => {
  const reading = await readingOf(
    event(10, 'user.message', { content: 'hello', transformedContent: 'The time is ten. hello' }),
    event(11, 'user.message', { content: 'The body of a skill', source: 'skill-pdf' }),
    event(12, 'user.message', { content: 'Check the build', source: 'schedule-1' }),
    event(13, 'user.message', { content: 'Carry on', isAutopilotContinuation: true }),
    event(14, 'user.message', { content: 'List the totals' }, { agentId: 'child' }),
  );
  expect(reading.prompts()).toEqual(['hello']);
});

test("an editor's session, which starts with its prompt and stays open, is not scripted", async () => {
  const turn = [event(0.1, 'user.message', { content: 'hello' }), event(9, 'assistant.turn_end')];
  const closedAt = async (second: number) => (await readingOf(...turn, event(second, 'session.shutdown'))).sessions;
  expect([(await closedAt(9.1)).get('one')?.scripted, (await closedAt(60)).get('one')?.scripted]).toEqual([
    true,
    false,
  ]);
});

test('a patch edits its files, and a failed edit none', async () => {
  const patch = '*** Begin Patch\n*** Update File: C:\\shop\\cart.js\n*** End Patch';
  const reading = await readingOf(
    event(1, 'tool.execution_start', { toolCallId: 'a', toolName: 'apply_patch', arguments: patch }),
    event(2, 'tool.execution_start', { toolCallId: 'b', toolName: 'edit', arguments: { path: '/shop/tax.js' } }),
    event(3, 'tool.execution_complete', { toolCallId: 'b', success: false, error: { message: 'No match found' } }),
    event(4, 'tool.execution_complete', { toolCallId: 'a', success: true }),
  );
  expect(reading.happenings()).toEqual([{ type: 'edit', path: 'C:\\shop\\cart.js' }]);
});

test('COPILOT_HOME moves the store, and other logs in a session are left alone', async () => {
  const reading = await readingOf();
  expect(store.roots({ ...reading.machine, env: { COPILOT_HOME: '/elsewhere' } })[0]).toBe('/elsewhere');
  fs.rmSync(path.join(reading.root, 'session-state', 'one.jsonl'));
  reading.put('session-state/one/notes.jsonl', [{ note: 'mine' }]);
  expect(store.discover(reading.root).sources).toEqual([]);
});
