import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { headlessRuns } from '@/e2e/support/headless-run';

const runs = headlessRuns('gemini-cli');

it("runs in a home of its own, with the owner's login and model and nothing else of theirs", async () => {
  const auth = { selectedType: 'oauth-personal' };
  const settings = {
    security: { auth },
    model: { name: 'flash' },
    hooks: { BeforeAgent: [] },
    mcpServers: { ledger: {} },
  };
  runs.sandbox.write('.gemini/settings.json', JSON.stringify(settings));
  const login = runs.sandbox.write('.gemini/oauth_creds.json', 'the login');
  runs.sandbox.write('.env', 'GOOGLE_CLOUD_PROJECT=shop');

  const { call, line } = await runs.run();
  expect(line).toContain('--model=flash');
  expect(call.env).toMatchObject({ GEMINI_CLI_HOME: path.dirname(call.cwd), TMPDIR: path.dirname(call.cwd) });
  expect(call.given).toMatchObject({
    '.gemini/oauth_creds.json': 'the login',
    '.gemini/.env': 'GOOGLE_CLOUD_PROJECT=shop',
    '.gemini/policies/no-tools.toml': expect.stringContaining('toolName = "*"\ndecision = "deny"'),
  });
  const given = call.given['.gemini/settings.json'] ?? '';
  expect(JSON.parse(given)).toMatchObject({ security: { auth }, tools: { core: [] }, hooksConfig: { enabled: false } });
  expect(given).not.toMatch(/BeforeAgent|ledger/);
  expect(fs.readFileSync(login, 'utf8')).toBe('the login');
});
