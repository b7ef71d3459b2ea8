import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeHookContract, recorded, runRegistered, sharedReply } from '@/e2e/support/hook-contract';
import { Workplace } from '@/e2e/support/workplace';
import { tomlServer } from './config-toml';

const hooksFile = (place: Workplace) => path.join(place.sandbox.userHome, '.codex', 'hooks.json');
const patch = (file: string) => ({
  tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch\n` },
});

function sender(place: Workplace) {
  return async (name: string, session_id: string, more = {}) =>
    sharedReply(
      runRegistered(place, hooksFile(place), { ...recorded(import.meta.dirname, name, place), session_id, ...more }),
    );
}

function connected() {
  const place = new Workplace();
  place.init('--harness', 'codex');
  return { place, send: sender(place) };
}

describeHookContract('codex', (place) => {
  const send = sender(place);
  return {
    start: (session) => send('SessionStart.startup', session),
    prompt: (session, prompt) => send('UserPromptSubmit', session, { prompt }),
    edit: (session, file) => send('PreToolUse.apply_patch', session, patch(path.relative(place.project, file))),
    childEdit: (session, file) => send('PreToolUse.apply_patch.subagent', session, patch(file)),
    read: (session, file) => send('PreToolUse.Bash', session, { tool_input: { command: `cat ${file}` } }),
    shell: (session, command) => send('PreToolUse.Bash', session, { tool_input: { command } }),
    fail: (session, tool_response) => send('PostToolUse.Bash', session, { tool_response }),
    close: (session) => send('SessionEnd.other', session),
  };
});

test("a rollout's first line tells a fork and a scripted run", async () => {
  const { place, send } = connected();
  const rollout = (meta: object) => ({
    transcript_path: place.sandbox.write(
      'rollout.jsonl',
      `${JSON.stringify({ type: 'session_meta', payload: meta })}\n`,
    ),
  });
  expect((await send('UserPromptSubmit', 'exec', rollout({ originator: 'codex_exec' }))).context).toContain(
    'do not wait',
  );
  place.setDone('source');
  const fork = rollout({ forked_from_id: 'source' });
  await send('SessionStart.fork', 'fork', fork);
  expect(await send('PreToolUse.apply_patch', 'fork', fork)).toEqual({});
});

test('the harvest archives a child that reported, once its parent has had time to follow up', async () => {
  const { place, send } = connected();
  const calls = place.sandbox.write('calls', '');
  fs.chmodSync(place.sandbox.write('bin/codex', `#!/bin/sh\necho "$@" >> "${calls}"\n`), 0o755);
  place.sandbox.env.PATH = `${path.join(place.sandbox.userHome, 'bin')}${path.delimiter}${place.sandbox.env.PATH}`;
  await send('UserPromptSubmit', 'parent');
  await send('SubagentStop.subagent', 'parent', { agent_id: 'reported' });
  await send('SubagentStop.subagent', 'parent', { agent_id: 'asks', last_assistant_message: 'Which currency?' });

  place.run('harvest');
  expect(fs.readFileSync(calls, 'utf8')).toBe('');
  place.sandbox.setNow(Date.now() + 3_600_000);
  place.run('harvest');
  place.run('harvest');
  expect(fs.readFileSync(calls, 'utf8')).toBe('archive reported\n');
});

test('doctor names hook trust until Codex has recorded it', () => {
  const { place } = connected();
  expect(place.run('doctor').stdout).toContain('Hook trust is pending');
  const events = [
    'session_start',
    'user_prompt_submit',
    'pre_tool_use',
    'post_tool_use',
    'subagent_stop',
    'session_end',
  ];
  const trust = events.map(
    (event) => `\n[hooks.state.${JSON.stringify(`${hooksFile(place)}:${event}:0:0`)}]\ntrusted_hash = "x"\n`,
  );
  fs.appendFileSync(path.join(place.sandbox.userHome, '.codex', 'config.toml'), trust.join(''));
  expect(place.run('doctor').stdout).toContain('0 faults, 0 pending');
});

test('the server leaves config.toml without what Codex and the owner wrote after it', () => {
  const { add, remove } = tomlServer('config.toml', { command: '/bin/pantry-signals', args: ['mcp'] });
  const [before, after] = ['# Mine\nmodel = "m"\n', '\n# Trusted\n[projects."/shop"]\ntrust_level = "trusted"\n'];
  expect(remove(add(before) + after)).toBe(before + after);
  expect(() => add('model = "m"\nbroken =\n')).toThrow('config.toml, line 2');
  expect(() => add('mcp_servers = { a = { command = "a" } }\n')).toThrow('inline table');
});
