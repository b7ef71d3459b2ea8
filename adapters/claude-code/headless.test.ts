import { expect, it } from 'vitest';
import { headlessRuns } from '@/e2e/support/headless-run';

const runs = headlessRuns('claude-code');

it("runs with no tools, hooks, servers, attachments or history, and keeps the owner's provider", async () => {
  const settings = {
    model: 'sonnet',
    apiKeyHelper: 'print-key',
    env: { CLAUDE_CODE_USE_BEDROCK: 1 },
    hooks: { Stop: [] },
    permissions: { allow: ['Bash'], deny: ['Read(.env)'], additionalDirectories: ['/'] },
  };
  runs.sandbox.write('.claude/settings.json', JSON.stringify(settings));
  const { call, result } = await runs.run();
  const flags = ['--tools=', '--safe-mode', '--restricted', '--strict-mcp-config', '--no-session-persistence'];
  expect(call.args).toEqual(expect.arrayContaining([...flags, '--model=sonnet']));
  expect(call.env).toMatchObject({ CLAUDE_CODE_USE_BEDROCK: '1', CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' });
  expect(JSON.parse(call.given['settings.json'] ?? '')).toEqual({
    apiKeyHelper: 'print-key',
    permissions: { allow: [], deny: ['Read(.env)'] },
  });
  expect(result).toMatchObject({ model: 'sonnet', usage: { costUsd: 0.00072 } });
});

it('only reads when read-only, and searches the web only if asked', async () => {
  const { line, shown } = await runs.run({ rights: 'read-only' }, { plays: 'read-only' });
  expect(line).toContain('--tools=Read,Grep,Glob --permission-mode dontAsk --permission-prompts none');
  expect(shown).toContainEqual(expect.stringContaining('No such tool available: Write'));
  expect((await runs.run({ rights: 'read-only', webSearch: true })).line).toContain('Read,Grep,Glob,WebSearch ');
});

it('edits in its folder, and shows that an edit outside was refused', async () => {
  const { line, call, shown } = await runs.run({ rights: 'edit' }, { plays: 'edit' });
  expect(line).toMatch(/--restricted .* --tools=Read,Grep,Glob,Edit,Write --permission-mode acceptEdits/);
  expect(call.cwd).toBe(runs.sandbox.userHome);
  expect(shown.slice(1, 3)).toEqual(['Write /home/dev/outside.txt', expect.stringContaining('is outside')]);
});

it('is told the cap on cost, and says what it spent in passing it', async () => {
  const { line, result } = await runs.run({ maxCostUsd: 0.00001 }, { plays: 'over-cap' });
  expect(line).toContain('--max-budget-usd=0.00001');
  expect(result).toMatchObject({ failure: 'over-cap', usage: { inputTokens: 120, costUsd: 0.00072 } });
});
