import fs from 'node:fs';
import { expect, test } from 'vitest';
import { StoreReading } from '@/e2e/support/store-reading';
import { editorFolder } from '@/lib/harness/editors';
import { store } from './store';

const START = Date.parse('2026-03-01T10:00:00Z');
const CHAT = 'workspaceStorage/a1/chatSessions/one';

const request = (number: number, text: string, more = {}) => {
  return { requestId: `request_${number}`, timestamp: START + number * 1000, message: { text }, ...more };
};
const chatOf = (...requests: object[]) => ({ sessionId: 'one', creationDate: START, requests });
const terminal = (toolCallId: string, original: string, more = {}, answer = 4) => ({
  kind: 'toolInvocationSerialized',
  toolId: 'run_in_terminal',
  toolCallId,
  isConfirmed: { type: answer },
  toolSpecificData: { kind: 'terminal', commandLine: { original }, ...more },
});

function readingOf(chat: object, ...changes: object[]): Promise<StoreReading> {
  const reading = new StoreReading(store);
  reading.put('workspaceStorage/a1/workspace.json', '{"folder": "file:///c%3A/dev/shop"}');
  reading.put(`${CHAT}.jsonl`, [{ kind: 0, v: chat }, ...changes]);
  return reading.read();
}

test('the log is replayed, and text that was never sent is not read', async () => {
  const reading = await readingOf(
    { ...chatOf(request(1, 'first', { modelId: 'copilot/model-1' })), inputState: { inputText: 'a draft' } },
    { kind: 2, k: ['requests'], v: [request(2, 'taken back'), request(5, 'taken back with it')] },
    { kind: 2, k: ['requests'], i: 1, v: [request(3, 'secnod', { confirmation: 'Continue' })] },
    { kind: 1, k: ['requests', 1, 'message', 'text'], v: 'second' },
    { kind: 3, k: ['requests', 1, 'confirmation'] },
    { kind: 1, k: ['inputState', 'inputText'], v: 'another draft' },
    { kind: 2, k: ['pendingRequests'], v: [{ request: request(4, 'queued') }] },
  );
  expect([reading.prompts(), reading.problems]).toEqual([['first', 'second'], []]);
  expect(reading.sessions.get('one')).toMatchObject({ cwd: 'C:\\dev\\shop', model: 'model-1', startedAt: START });
});

test('a response gives its commands, edits, skills and refusals in order', async () => {
  const skill = { path: '/c:/dev/shop/.github/skills/release/SKILL.md' };
  const response = [
    { value: 'Here goes.' },
    { kind: 'toolInvocationSerialized', toolId: 'copilot_readFile', invocationMessage: { uris: { one: skill } } },
    { kind: 'textEditGroup', uri: { path: '/c:/dev/shop/cart.js' } },
    terminal('a', 'npm test', { terminalCommandState: { exitCode: 1 }, terminalCommandOutput: { text: '1 failing' } }),
    terminal('b', 'npm start'),
    terminal('c', 'git push', {}, 5),
    { ...terminal('d', 'npm publish'), isConfirmed: undefined },
  ];
  const reading = await readingOf(chatOf(request(1, 'release', { response, modelState: { value: 2 } })));
  expect(reading.happenings()).toEqual([
    { type: 'prompt', form: 'prompt', text: 'release' },
    { type: 'skill', by: 'agent', name: 'release' },
    { type: 'edit', path: 'C:\\dev\\shop\\cart.js' },
    { type: 'command', command: 'npm test', failed: true, output: '1 failing' },
    { type: 'command', command: 'npm start', failed: null },
    { type: 'denial', by: 'owner', tool: 'run_in_terminal', reason: '' },
    { type: 'interrupt' },
  ]);
});

test("buttons, the editor's own turns and a fork's copies were not typed", async () => {
  const reading = await readingOf(
    chatOf(
      request(0, 'copied', { requestId: '5db7fb17' }),
      request(1, '@agent Continue: "Continue to iterate?"', { confirmation: 'Continue' }),
      request(2, 'The terminal has finished', { isSystemInitiated: true }),
      request(3, 'Follow instructions in [risks.prompt.md](file:///shop/.github/prompts/risks.prompt.md).\ncheckout'),
    ),
  );
  expect(reading.happenings()).toEqual([{ type: 'prompt', form: 'command', text: '/risks checkout' }]);
});

test('a chat counts once in the old format, the new one and the copy beside them', async () => {
  const reading = new StoreReading(store);
  reading.put(`${CHAT}.json`, `\ufeff${JSON.stringify(chatOf(request(1, 'hello')), null, 2)}`);
  expect((await reading.read()).prompts()).toEqual(['hello']);
  reading.put(`${CHAT}.jsonl`, [{ kind: 0, v: chatOf(request(1, 'hello'), request(2, 'again')) }]);
  await store.write(`${reading.root}/workspaceStorage/a1/GitHub.copilot-chat`, {
    id: 'one',
    cwd: '/shop',
    steps: [{ at: START, type: 'prompt', form: 'prompt', text: 'hello' }],
  });
  expect((await reading.read()).prompts()).toEqual(['hello', 'again']);
});

test('a chat in a window with no folder is read, and an unused one is no session', async () => {
  const reading = await readingOf({ ...chatOf(), sessionId: 'unused' });
  reading.put('globalStorage/emptyWindowChatSessions/one.json', JSON.stringify(chatOf(request(1, 'hello'))));
  expect([...(await reading.read()).sessions.values()]).toEqual([{ id: 'one', startedAt: START }]);
  expect(reading.problems).toEqual([]);
});

test('damage and a change of format are reported, and cost no other request', async () => {
  const reading = await readingOf(chatOf({ requestId: 'request_1', prompt: 'renamed' }, request(2, 'hello')));
  reading.put('workspaceStorage/a1/chatSessions/two.json', '{"requests": [{"message": "cut');
  expect((await reading.read()).prompts()).toEqual(['hello']);
  expect(reading.problems).toEqual([expect.stringMatching(/^1 request .*format/), expect.stringMatching(/damaged/)]);
});

test('a change cannot reach outside its chat', async () => {
  await readingOf(chatOf(), { kind: 1, k: ['__proto__', 'reached'], v: true });
  expect({}).not.toHaveProperty('reached');
});

test('a rarer build of the editor is a root once it is there', () => {
  const { machine, root } = new StoreReading(store);
  const insiders = editorFolder(machine, 'Code - Insiders');
  fs.mkdirSync(insiders, { recursive: true });
  expect(store.roots(machine)).toEqual([root, editorFolder(machine, 'Code'), insiders]);
});
