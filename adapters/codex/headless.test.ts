import { parse } from 'smol-toml';
import { expect, it } from 'vitest';
import { headlessRuns } from '@/e2e/support/headless-run';

const runs = headlessRuns('codex');
const configIn = (args: string[]) => parse(args.filter((_, place) => args[place - 1] === '--config').join('\n'));

it('runs with no tools, hooks, servers or history', async () => {
  const { call, line } = await runs.run();
  expect(line).toMatch(/--ephemeral .*--ignore-user-config --ignore-rules --sandbox read-only/);
  expect(configIn(call.args)).toMatchObject({
    features: { hooks: false, plugins: false, apps: false, shell_tool: false, view_image: false },
    web_search: 'disabled',
    model_catalog_json: expect.stringMatching(/models\.json$/),
  });
  expect(JSON.parse(call.given['models.json'] ?? '').models).toMatchObject([
    { slug: 'gpt-6.3-astra', tool_mode: 'direct', apply_patch_tool_type: null, experimental_supported_tools: [] },
  ]);
});

it("keeps the owner's provider and model, with its secrets out of the arguments", async () => {
  runs.sandbox.write(
    '.codex/config.toml',
    `model = "llama"
model_provider = "our.gateway"
notify = ["say", "done"]
[model_providers."our.gateway"]
base_url = "http://127.0.0.1:1/v1"
experimental_bearer_token = "hidden-token"
http_headers = { X-Team = "hidden-team" }
[mcp_servers.ledger]
command = "ledger"`,
  );
  const { call, line } = await runs.run();
  expect(line).toContain('--model=llama');
  expect(line).not.toMatch(/hidden|ledger|notify/);
  const provider = { env_key: 'PROVIDER_SECRET_0', env_http_headers: { 'X-Team': 'PROVIDER_SECRET_1' } };
  expect(configIn(call.args)).toMatchObject({
    model_provider: 'our.gateway',
    model_providers: { 'our.gateway': { base_url: 'http://127.0.0.1:1/v1', ...provider } },
  });
  expect(call.env).toMatchObject({ PROVIDER_SECRET_0: 'hidden-token', PROVIDER_SECRET_1: 'hidden-team' });
});

it('reads in the read-only sandbox, and searches the web if asked', async () => {
  const { call, line, shown } = await runs.run({ rights: 'read-only', webSearch: true }, { plays: 'read-only' });
  expect(line).toContain('--sandbox read-only');
  expect(configIn(call.args)).toMatchObject({ web_search: 'live', approval_policy: 'never' });
  expect(shown[0]).toMatch(/^shell .*cat .*package\.json/);
});

it('edits in its folder alone, not even in the temporary one', async () => {
  const { call, line, shown } = await runs.run({ rights: 'edit' }, { plays: 'edit' });
  expect(line).toContain('--sandbox workspace-write');
  expect(configIn(call.args).sandbox_workspace_write).toEqual({
    exclude_slash_tmp: true,
    exclude_tmpdir_env_var: true,
  });
  expect(shown).toEqual(['edit /home/dev/shop/inside.txt', 'The answer.']);
});
