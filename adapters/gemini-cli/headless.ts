// No flag turns off the owner's hooks, servers, extensions and policies, or the history. So a run gets a home of its
// own, which has only the login and the choice of model.
import fs from 'node:fs';
import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { countOf, type Headless, type Report, toolActivity } from '@/lib/harness/headless';
import { fieldsOf, textOf } from '@/lib/harness/payload';
import { geminiCliHome } from './home';

const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', 'installation_id'];
const DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

function settingsOf(scope: Scope): Record<string, unknown> {
  return scope.disk.settings(path.join(geminiCliHome(scope), 'settings.json'));
}

function readResult({ status, stats, error }: Record<string, unknown>): Report[] {
  const { input_tokens, output_tokens } = fieldsOf(stats);
  const usage = { inputTokens: countOf(input_tokens), outputTokens: countOf(output_tokens), costUsd: null };
  const message = textOf(fieldsOf(error).message) ?? 'The model sent nothing that it could use.';
  return [{ type: 'usage', usage }, status === 'success' ? { type: 'done' } : { type: 'failure', message }];
}

export const headless: Headless = {
  program: 'gemini',
  // In a project it runs only if the folder is trusted, and then loads that folder's hooks and servers.
  rights: ['none'],
  webSearch: false,
  capsCost: false,
  login: 'Run "gemini" and sign in.',

  model: (scope) => textOf(scope.env.GEMINI_MODEL) ?? textOf(fieldsOf(settingsOf(scope).model).name) ?? null,

  command({ model, scratch }, scope) {
    const home = geminiCliHome(scope);
    const { security, privacy, modelConfigs, billing } = settingsOf(scope);
    const settings = {
      ...{ security: { auth: fieldsOf(security).auth }, privacy, modelConfigs, billing },
      ...{ tools: { core: [] }, hooksConfig: { enabled: false }, skills: { enabled: false } },
      general: { enableAutoUpdate: false, maxAttempts: 3 },
    };
    const variables = [home, path.dirname(home)].map((folder) => path.join(folder, '.env')).find(fs.existsSync);
    const logins = LOGIN_FILES.filter((name) => fs.existsSync(path.join(home, name)));
    return {
      args: [
        ...['--output-format', 'stream-json', '--skip-trust', '--approval-mode', 'default'],
        ...['--allowed-mcp-server-names', 'none'],
        ...(model ? [`--model=${model}`] : []),
      ],
      env: {
        GEMINI_CLI_HOME: scratch,
        // After a failed request it leaves the whole prompt in the temporary folder.
        ...{ TMPDIR: scratch, TEMP: scratch },
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_SANDBOX: 'false',
        NO_BROWSER: 'true',
      },
      files: {
        '.gemini/settings.json': JSON.stringify(settings),
        '.gemini/policies/no-tools.toml': DENY_ALL,
        // Without one, it would look further up, in a folder that other accounts can write to.
        ...(!variables && { '.gemini/.env': '' }),
      },
      links: {
        ...Object.fromEntries(logins.map((name) => [`.gemini/${name}`, path.join(home, name)])),
        ...(variables && { '.gemini/.env': variables }),
      },
    };
  },

  read(event) {
    if (event.type === 'result') return readResult(event);
    if (event.type === 'tool_use') return [toolActivity(event.tool_name, fieldsOf(event.parameters))];
    if (event.role === 'assistant') return [{ type: 'text', text: String(event.content), continues: true }];
    const text = textOf(event.type === 'error' ? event.message : fieldsOf(event.error).message);
    return text ? [{ type: 'notice', text }] : [];
  },
};
