import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { headlessRuns } from '@/e2e/support/headless-run';
import { standIn } from '@/e2e/support/stand-in';
import { listOffers, type Needs } from './offers';

const runs = headlessRuns('claude-code');
const offered = async (needs: Needs) => (await listOffers(runs.sandbox.pantry, needs)).map(({ harness }) => harness);

it('offers each harness only for the rights that it can be held to', async () => {
  for (const id of ['claude-code', 'codex', 'gemini-cli', 'opencode']) standIn(runs.sandbox, id, [{}]);
  const model = 'maker/model';
  expect(await offered({ rights: 'none', model })).toEqual(['claude-code', 'codex', 'gemini-cli', 'opencode']);
  expect(await offered({ rights: 'read-only', model })).toEqual(['claude-code', 'codex', 'opencode']);
  expect(await offered({ rights: 'read-only', webSearch: true, model })).toEqual(['claude-code', 'codex']);
  expect(await offered({ rights: 'edit', model })).toEqual(['claude-code', 'codex']);
  expect(await offered({ rights: 'edit', webSearch: true, model })).toEqual([]);
});

it('says why a request cannot be made', async () => {
  await expect(runs.run({ harness: 'dsh' })).rejects.toThrow('DSH cannot be held to running with no tools.');
  await expect(runs.run({ harness: 'claud' })).rejects.toThrow(/no harness "claud".*claude-code, codex/);
  await expect(runs.run({ rights: 'edit', folder: path.join(runs.sandbox.root, 'gone') })).rejects.toThrow('no folder');
});

it('neither offers nor starts a harness in the demo', async () => {
  const program = standIn(runs.sandbox, 'claude-code', [{}]);
  runs.sandbox.env.PANTRY_SIGNALS_DEMO = '1';
  expect(await offered({ rights: 'none' })).toEqual([]);
  await expect(runs.run()).rejects.toThrow('The demo runs no commands.');
  expect(program.calls()).toEqual([]);
});

it('ends a run at the cap on time', async () => {
  const { result } = await runs.run({ timeoutMs: 50 }, { plays: 'stopped' });
  expect(result).toMatchObject({ ok: false, failure: 'over-cap', message: 'Claude Code passed the cap on time.' });
});

it('calls it a rate limit when the time went in waiting for one', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { result } = await runs.run({ onActivity: () => vi.advanceTimersByTime(60_000) }, { plays: 'retries' });
  expect(result).toMatchObject({ ok: false, failure: 'rate-limited' });
});

it('starts nothing when it is stopped or out of money beforehand', async () => {
  expect(await runs.run({ maxCostUsd: 0 })).toMatchObject({ result: { failure: 'over-cap' }, call: undefined });
  const signal = AbortSignal.abort();
  expect(await runs.run({ signal })).toMatchObject({ result: { failure: 'stopped' }, call: undefined });
});

it('keeps a prompt that opens with a slash from being a command', async () => {
  expect((await runs.run({ prompt: '/clear is typed often' })).call.prompt).toBe('Prompt:\n/clear is typed often');
});

it('sends nothing when the settings that may name the provider cannot be read', async () => {
  const file = runs.sandbox.write('.claude/settings.json', '{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"');
  await expect(runs.run()).rejects.toThrow(`${file} cannot be read`);
});

it('passes on the complaint of a release that lacks a flag', async () => {
  standIn(runs.sandbox, 'claude-code', [{}]);
  const older = runs.sandbox.write(
    'older/claude',
    `#!/bin/sh\necho "error: unknown option '--restricted'" >&2\nexit 1\n`,
  );
  fs.chmodSync(older, 0o755);
  runs.sandbox.env.PATH = `${path.dirname(older)}${path.delimiter}${runs.sandbox.env.PATH}`;
  const message = "Claude Code gave no answer: error: unknown option '--restricted'";
  expect((await runs.run()).result).toMatchObject({ ok: false, failure: 'other', message, usage: null });
});
