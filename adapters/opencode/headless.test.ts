import { expect, it } from 'vitest';
import { headlessRuns } from '@/e2e/support/headless-run';

const runs = headlessRuns('opencode');
const model = 'mock/m';

it('runs with no tools, plugins, servers, sharing or history, on one provider', async () => {
  const { call, line } = await runs.run({ model });
  expect(line).toMatch(/--pure .*--agent=pantry-signals-run --title=/);
  expect(call.env).toMatchObject({ OPENCODE_DB: ':memory:', OPENCODE_DISABLE_PROJECT_CONFIG: '1' });
  const config = JSON.parse(call.env.OPENCODE_CONFIG_CONTENT ?? '');
  expect(config).toMatchObject({ enabled_providers: ['mock'], mcp: { ledger: { enabled: false } }, share: 'disabled' });
  expect(config.agent['pantry-signals-run'].permission).toEqual({ '*': 'deny' });
});

it('takes the model from its config, else the last one used, and never leaves the choice to OpenCode', async () => {
  await expect(runs.run()).rejects.toThrow('needs a model');
  runs.sandbox.write('.local/state/opencode/model.json', '{"recent": [{"providerID": "last", "modelID": "used"}]}');
  expect((await runs.run()).line).toContain('--model=last/used');
  runs.sandbox.write('.config/opencode/opencode.jsonc', '{"model": "own/choice", /* for now */}');
  expect((await runs.run()).line).toContain('--model=own/choice');
});

it('only reads when read-only', async () => {
  const { call, shown } = await runs.run({ model, rights: 'read-only' }, { plays: 'read-only' });
  const { permission } = JSON.parse(call.env.OPENCODE_CONFIG_CONTENT ?? '').agent['pantry-signals-run'];
  expect(Object.keys(permission)).toEqual(['*', 'read', 'grep', 'glob']);
  expect(permission.read).toMatchObject({ '*': 'allow', '*.env': 'deny' });
  expect(shown.slice(1, 3)).toEqual(['write /home/dev/shop/inside.txt', expect.stringContaining('unavailable tool')]);
});

it('is stopped at the cap on cost, but keeps an answer that is paid for', async () => {
  const capped = { model, maxCostUsd: 0.00001 };
  expect((await runs.run(capped, { plays: 'over-cap' })).result).toMatchObject({ failure: 'over-cap' });
  expect((await runs.run(capped)).result).toMatchObject({ ok: true, usage: { costUsd: 0.00054 } });
});

it('knows a provider for which it has no login', async () => {
  expect((await runs.run({ model }, { plays: 'no-provider' })).result).toMatchObject({ failure: 'not-logged-in' });
});
