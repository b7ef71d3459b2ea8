import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { harnesses } from '@/adapters';
import type { Activity } from '@/lib/harness/headless';
import { listOffers } from '@/lib/runs/agent/offers';
import { type HarnessRequest, runHarness } from '@/lib/runs/agent/run-harness';
import { Sandbox } from '../support/sandbox';
import { hideRealHarnesses, RECORDED_REPLY, standIn } from '../support/stand-in';

let sandbox: Sandbox;
beforeEach(() => {
  sandbox = new Sandbox();
  hideRealHarnesses(sandbox);
});
afterEach(() => sandbox.remove());

describe.each(harnesses.filter(({ headless }) => headless).map(({ id }) => id))('starting %s', (harness) => {
  const model = 'maker/model-1';
  const ask = (more: Partial<Pick<HarnessRequest, 'prompt' | 'signal' | 'onActivity' | 'timeoutMs'>> = {}) =>
    runHarness(sandbox.pantry, { harness, rights: 'none', prompt: 'Answer.', model, timeoutMs: 60_000, ...more });

  it('gives the reply and the tokens, having run in an empty folder that is gone afterwards', async () => {
    const reply = '{"title": "確認 $& \\"first\\""}\n';
    const program = standIn(sandbox, harness, [{ reply }]);
    const prompt = `Read this: "$(id)" ${'é'.repeat(200_000)}`;
    expect(await ask({ prompt })).toMatchObject({
      ok: true,
      reply,
      model,
      usage: { inputTokens: 120, outputTokens: 12 },
    });
    const [call] = program.calls();
    expect(call).toMatchObject({ prompt, files: [] });
    expect(call?.args.join(' ')).toContain(model);
    expect(call?.args.join(' ')).not.toMatch(/danger|bypass|yolo|skip-permissions|--auto\b|--trust/i);
    expect(fs.existsSync(call?.cwd ?? '.')).toBe(false);
  });

  it('hands on a malformed answer as it came, for the caller to judge', async () => {
    standIn(sandbox, harness, [{ plays: 'malformed' }]);
    expect(await ask()).toMatchObject({ ok: true, reply: '{"patterns": [' });
  });

  it.each(['rate-limited', 'not-logged-in'] as const)('knows when it is %s', async (failure) => {
    standIn(sandbox, harness, [{ plays: failure }]);
    expect(await ask()).toMatchObject({ ok: false, failure });
  });

  it('goes on to the reply after a tool call that was refused', async () => {
    standIn(sandbox, harness, [{ plays: 'refused' }]);
    const shown: Activity[] = [];
    const result = await ask({ onActivity: (activity) => shown.push(activity) });
    expect(result).toMatchObject({ ok: true, reply: RECORDED_REPLY, usage: { inputTokens: 240, outputTokens: 24 } });
    expect(shown.at(-1)).toMatchObject({ type: 'text', text: RECORDED_REPLY });
  });

  it('ends the program on Stop', async () => {
    const program = standIn(sandbox, harness, [{ plays: 'stopped' }]);
    const stop = new AbortController();
    const running = ask({ signal: stop.signal });
    await expect.poll(program.calls, { timeout: 60_000 }).toHaveLength(1);
    stop.abort();
    expect(await running).toMatchObject({ ok: false, failure: 'stopped' });
    expect(() => process.kill(program.calls()[0]?.pid ?? 0, 0)).toThrow('ESRCH');
  });

  it('is offered only once it is installed', async () => {
    const offered = async () => (await listOffers(sandbox.pantry, { rights: 'none', model })).map((one) => one.harness);
    expect(await offered()).toEqual([]);
    expect(await ask()).toMatchObject({ ok: false, failure: 'not-installed' });
    const program = standIn(sandbox, harness, [{}]);
    expect(await offered()).toEqual([harness]);
    expect(program.calls()).toEqual([]);
  });
});
