import path from 'node:path';
import { countOf, failureOfStatus, type Headless, type Report, toolActivity } from '@/lib/harness/headless';
import { fieldsOf, textOf } from '@/lib/harness/payload';
import { configFolders } from './home';

const AGENT = 'pantry-signals-run';

const READING = ['read', 'grep', 'glob'];

const UNATTENDED = {
  OPENCODE_DB: ':memory:',
  OPENCODE_DISABLE_PROJECT_CONFIG: '1',
  OPENCODE_DISABLE_CLAUDE_CODE: '1',
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_AUTO_SHARE: undefined,
};

/** What OpenCode or the owner keeps from a tool stays kept from it. */
function withOwnRules(own: unknown): unknown {
  return own === 'deny' ? own : { '*': 'allow', '*.env': 'deny', '*.env.*': 'deny', ...fieldsOf(own) };
}

function readStep({ tokens, cost, reason }: Record<string, unknown>): Report[] {
  const { input, output, reasoning, cache } = fieldsOf(tokens);
  const { read, write } = fieldsOf(cache);
  const usage = {
    inputTokens: countOf(input, read, write),
    outputTokens: countOf(output, reasoning),
    costUsd: countOf(cost),
  };
  return reason === 'tool-calls' ? [{ type: 'usage', usage }] : [{ type: 'usage', usage }, { type: 'done' }];
}

function readError({ name, data }: Record<string, unknown>): Report {
  const { message, statusCode } = fieldsOf(data);
  // This is all that it says of a provider for which it has no login.
  if (name === 'UnknownError' && textOf(message)?.startsWith('Unexpected server error'))
    return { type: 'failure', kind: 'not-logged-in', message: `${message} (A misspelt model gives this too.)` };
  const kind = name === 'ProviderAuthError' ? 'not-logged-in' : failureOfStatus(statusCode);
  return { type: 'failure', message: textOf(message) ?? String(name), kind };
}

export const headless: Headless = {
  program: 'opencode',
  // Its edits reach the whole repository that a folder is in.
  rights: ['none', 'read-only'],
  webSearch: false,
  capsCost: true,
  login: 'Run "opencode auth login".',

  model(scope) {
    const { env, userHome, disk } = scope;
    const inFolder = (folder = '') =>
      ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => path.join(folder, name));
    const [own, ...more] = configFolders(scope);
    const files = [...inFolder(own), env.OPENCODE_CONFIG || [], ...more.map(inFolder)].flat();
    const named = files.map((file) => textOf(disk.settings(file).model)).findLast(Boolean);
    const state = path.join(env.XDG_STATE_HOME || path.join(userHome, '.local', 'state'), 'opencode', 'model.json');
    const { providerID, modelID } = fieldsOf([disk.settings(state).recent].flat()[0]);
    return named ?? (providerID && modelID ? `${providerID}/${modelID}` : null);
  },

  obstacle: (model) =>
    model?.includes('/')
      ? null
      : 'OpenCode needs a model as provider/model, or it may pick a hosted one of its own. Name one, or set "model" in its config.',

  // MCP servers can be turned off only by name, and come from many places.
  inquiry: () => ({ args: ['debug', 'config', '--pure'], env: UNATTENDED }),

  command({ rights, model, folder }, { env }, { mcp, provider, permission: own }) {
    const allowed = (rights === 'none' ? [] : READING).map((tool) => [tool, withOwnRules(fieldsOf(own)[tool])]);
    const permission = { '*': 'deny', ...Object.fromEntries(allowed) };
    const config = {
      // This takes the place of what the owner has in the same variable, which may be their provider.
      ...(env.OPENCODE_CONFIG_CONTENT && { provider }),
      enabled_providers: model?.split('/', 1),
      mcp: Object.fromEntries(Object.keys(fieldsOf(mcp)).map((name) => [name, { enabled: false }])),
      // An agent's permissions come last, after the owner's.
      agent: { [AGENT]: { mode: 'primary', permission } },
      ...{ share: 'disabled', snapshot: false, formatter: false, lsp: false },
    };
    return {
      // Without a title it asks a second model for one.
      args: [
        'run',
        '--pure',
        '--format=json',
        `--agent=${AGENT}`,
        `--title=${AGENT}`,
        `--model=${model}`,
        `--dir=${folder}`,
      ],
      env: { ...UNATTENDED, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },

  read(event) {
    const part = fieldsOf(event.part);
    if (event.type === 'step_finish') return readStep(part);
    if (event.type === 'error') return [readError(fieldsOf(event.error))];
    if (event.type === 'text') return [{ type: 'text', text: String(part.text) }];
    if (event.type !== 'tool_use') return [];
    const { input, error } = fieldsOf(part.state);
    const call = toolActivity(part.tool, fieldsOf(input));
    return error ? [call, { type: 'notice', text: String(error) }] : [call];
  },
};
