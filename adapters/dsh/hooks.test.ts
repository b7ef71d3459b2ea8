import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { describeHookContract, recorded } from '@/e2e/support/hook-contract';
import { Workplace } from '@/e2e/support/workplace';
import { insertedRows } from './patch-file';

/** Loads the installed plugin into a stand-in for DSH. */
async function boot(place: Workplace) {
  Object.assign(process.env, place.sandbox.env);
  const listeners = new Map();
  const host = { archived: [] as string[], dispose: async () => {} };
  const { apply } = await import(path.join(place.sandbox.userHome, '.dsh', 'pantry-signals.mjs'));
  apply({
    on: (name: string, listener: unknown) => listeners.set(name, listener),
    effect: (setUp: () => typeof host.dispose) => Object.assign(host, { dispose: setUp() }),
    get: () => ({ archiveSession: async (id: string) => host.archived.push(id) }),
  });
  const agent = (id: string, more = {}) => ({
    session: { header: { id, cwd: place.project, agentPreset: 'standard', ...more } },
  });
  const emit = (name: string, ...args: unknown[]) => listeners.get(name)(...args);
  const step = async (from: object, text: string, kind = 'user') => {
    const messages = [{ content: [{ type: 'text', text }], source: { kind } }];
    return (await emit('agent/pre-step', { agent: from, messages }, async () => ({ kind: 'enter', messages })))
      .messages[1];
  };
  const call = (name: string, from: object, more: object) => {
    const { tool_name, tool_input } = recorded(import.meta.dirname, name, place);
    return { agent: from, name: tool_name, arguments: { ...tool_input, ...more } };
  };
  const before = async (...args: Parameters<typeof call>) => {
    const { kind, reason } = await emit('tools/pre-execute', call(...args), async () => ({ kind: 'allow' }));
    return kind === 'deny' ? { denial: reason } : {};
  };
  return { host, agent, emit, step, call, before };
}

const childOf = (parentSession: string) => ({ origin: 'subagent', parentSession });

describeHookContract('dsh', async (place) => {
  const { host, agent, emit, step, call, before } = await boot(place);
  return {
    async start(session) {
      const shown = vi.spyOn(console, 'error').mockImplementation(() => {});
      await emit('agent/session-start', { agent: agent(session), source: 'startup' });
      const notice = shown.mock.calls[0]?.[0];
      shown.mockRestore();
      return { notice };
    },
    prompt: async (session, text) => ({ context: (await step(agent(session), text))?.content[0].text }),
    edit: (session, file_path) => before('PreToolUse-write', agent(session), { file_path }),
    childEdit: (parent, file_path) => before('PreToolUse-write', agent('child', childOf(parent)), { file_path }),
    read: (session, file_path) => before('PreToolUse-read', agent(session), { file_path }),
    shell: (session, command) => before('PreToolUse-bash', agent(session), { command }),
    async fail(session, output) {
      const result = { isError: false, content: [{ type: 'text', text: `${output}\n[exit code: 3]` }] };
      const decision = await emit(
        'tools/post-execute',
        call('PostToolUse-bash', agent(session), {}),
        result,
        async () => ({ kind: 'accept' }),
      );
      return { context: decision.additionalContexts?.[0].content[0].text };
    },
    close: () => host.dispose(),
  };
});

test("a child's task and report are not the owner speaking, and it is archived once it has reported", async () => {
  const place = new Workplace();
  place.init('--harness', 'dsh');
  const { host, agent, emit, step, before } = await boot(place);
  expect((await step(agent('parent', { version: 4 }), 'Audit it')).source).toEqual({ kind: 'plugin:pantry-signals' });
  for (const [id, stopReason] of [
    ['done', 'completed'],
    ['cut-short', 'aborted'],
  ]) {
    await step(agent(id, childOf('parent')), 'just do it');
    await emit('subagent/end', { id, stopReason, lastAssistantMessage: [{ type: 'text', text: 'Rounding is fine.' }] });
  }
  await step(agent('parent'), 'just do it', 'subagent-report');
  expect(await before('PreToolUse-write', agent('parent'), {})).toHaveProperty('denial');
  expect(host.archived).toEqual(['done']);
});

test('the patch file stays a list that DSH can boot from', () => {
  const { add, remove } = insertedRows('patch.yml', [{ id: 'ours' }]);
  const tagged = '# Mine\n- id: a\n  config: { key: !!js process.env.KEY }\n';
  expect(remove(add(tagged))).toBe(tagged);
  expect(add('# Template\n[]\n')).not.toContain('[]');
  expect(remove(add('# Template\n[]\n'))).toBe('# Template\n[]\n');
  expect(() => add('- id: a\n  b: [\n')).toThrow(/patch\.yml, line \d/);
  expect(() => add('insert: []\n')).toThrow('expected a list');
});

test('the start line shows once, whichever event a release starts a session with', async () => {
  const place = new Workplace();
  place.init('--harness', 'dsh');
  const { agent, emit } = await boot(place);
  const shown = vi.spyOn(console, 'error').mockImplementation(() => {});
  await emit('agent/created', { agent: agent('older') });
  await emit('agent/session-start', { agent: agent('older'), source: 'startup' });
  expect(shown).toHaveBeenCalledTimes(1);
  await emit('agent/created', { agent: agent('current'), source: 'startup' });
  expect(shown).toHaveBeenCalledTimes(2);
  shown.mockRestore();
});

test("the plugin's row names it by a file URL, which Windows can import", () => {
  const place = new Workplace();
  place.init('--harness', 'dsh');
  const inHome = (name: string) => path.join(place.sandbox.userHome, '.dsh', name);
  expect(fs.readFileSync(inHome('cordis.patch.yml'), 'utf8')).toContain(
    `name: ${pathToFileURL(inHome('pantry-signals.mjs'))}\n`,
  );
});
