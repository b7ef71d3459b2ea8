import path from 'node:path';
import { isRecord } from '@/lib/base/files/schema';
import type { Scope } from '@/lib/harness/harness';
import { countOf, type Headless, type Report } from '@/lib/harness/headless';
import { fieldsOf, textOf, textsOf } from '@/lib/harness/payload';
import { codexHome } from './home';

/** The settings that say who answers and how to log in. `--ignore-user-config` would drop them with the rest. */
const PROVIDER_SETTING =
  /^(model_(provider|catalog_json|context_window|reasoning_effort)|oss_provider|\w+_base_url|forced_\w+|cli_auth_credentials_store|service_tier|analytics|windows)$/;

const SECRET = 'PROVIDER_SECRET_';

const NEVER = [
  ...['hooks', 'plugins', 'apps', 'memories', 'goals', 'multi_agent', 'multi_agent_v2', 'tool_suggest'],
  ...['browser_use', 'computer_use', 'image_generation', 'sleep_tool', 'unbounded_connection_retries'],
];
const NOT_WITHOUT_RIGHTS = [
  'shell_tool',
  'unified_exec',
  'shell_snapshot',
  'view_image',
  'code_mode',
  'code_mode_only',
];

function settingsOf(scope: Scope): Record<string, unknown> {
  const settings = scope.disk.settings(path.join(codexHome(scope), 'config.toml'));
  return { ...settings, ...fieldsOf(fieldsOf(settings.profiles)[String(settings.profile)]) };
}

/** On one line, which the TOML library does not write. */
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, one]) => `${JSON.stringify(key)}=${inlineToml(one)}`);
  return `{${pairs.join(',')}}`;
}

/** The owner's own provider. Its secrets go by variables, since every account can read a program's arguments. */
function ownProvider({ model_provider: id, model_providers: all }: Record<string, unknown>) {
  const env: Record<string, string> = {};
  const table = fieldsOf(all)[String(id)];
  if (!isRecord(table)) return { env };
  const variableFor = (secret: unknown) => {
    const name = `${SECRET}${Object.keys(env).length}`;
    env[name] = String(secret);
    return name;
  };
  const { experimental_bearer_token: token, http_headers: headers, ...provider } = table;
  if (token) provider.env_key ??= variableFor(token);
  for (const [header, value] of Object.entries(fieldsOf(headers)))
    provider.env_http_headers = { [header]: variableFor(value), ...fieldsOf(provider.env_http_headers) };
  return { env, config: { model_providers: { [String(id)]: provider } } };
}

/** Some tools have no switch: they come with a model's entry in the catalog. */
function withoutTools(catalog: Record<string, unknown>): string {
  const bare = {
    tool_mode: 'direct',
    apply_patch_tool_type: null,
    experimental_supported_tools: [],
    supports_search_tool: false,
  };
  return JSON.stringify({ models: [catalog.models].flat().map((entry) => ({ ...fieldsOf(entry), ...bare })) });
}

function readItem(item: Record<string, unknown>, isDone: boolean): Report[] {
  const tool = (name: string, detail: unknown): Report[] => [{ type: 'tool', name, detail: String(detail) }];
  if (!isDone) return item.type === 'command_execution' ? tool('shell', item.command) : [];
  if (item.type === 'agent_message') return [{ type: 'text', text: String(item.text) }];
  if (item.type === 'error') return [{ type: 'notice', text: String(item.message) }];
  if (item.type === 'web_search') return tool('search', item.query);
  const paths = textsOf(...[item.changes].flat().map((change) => fieldsOf(change).path)).join(', ');
  if (item.status === 'failed' || item.status === 'declined')
    return [{ type: 'notice', text: `Failed: ${textOf(item.command) ?? paths}` }];
  return item.type === 'file_change' ? tool('edit', paths) : [];
}

export const headless: Headless = {
  program: 'codex',
  rights: ['none', 'read-only', 'edit'],
  webSearch: true,
  capsCost: false,
  login: 'Run "codex login".',

  model: (scope) => textOf(settingsOf(scope).model) ?? null,

  inquiry: ({ rights }) => (rights === 'none' ? { args: ['debug', 'models'] } : null),

  command({ rights, webSearch, model, scratch }, scope, catalog) {
    const settings = settingsOf(scope);
    const provider = ownProvider(settings);
    const off = rights === 'none' ? [...NEVER, ...NOT_WITHOUT_RIGHTS] : NEVER;
    const config = {
      ...Object.fromEntries(Object.entries(settings).filter(([key]) => PROVIDER_SETTING.test(key))),
      ...provider.config,
      ...(rights === 'none' && { model_catalog_json: path.join(scratch, 'models.json') }),
      // What the sandbox refuses stays refused.
      approval_policy: 'never',
      sandbox_workspace_write: { exclude_slash_tmp: true, exclude_tmpdir_env_var: true },
      shell_environment_policy: { exclude: [`${SECRET}*`] },
      // `--disable` fails on a name that this release does not know.
      features: Object.fromEntries(off.map((feature) => [feature, false])),
      tools: { experimental_request_user_input: { enabled: false }, update_plan: { enabled: false } },
      skills: { include_instructions: false },
      agents: { enabled: false },
      web_search: webSearch ? 'live' : 'disabled',
    };
    return {
      args: [
        ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-user-config', '--ignore-rules'],
        ...['--sandbox', rights === 'edit' ? 'workspace-write' : 'read-only'],
        ...Object.entries(config).flatMap(([key, value]) => ['--config', `${key}=${inlineToml(value)}`]),
        ...(model ? [`--model=${model}`] : []),
        '-',
      ],
      env: provider.env,
      files: rights === 'none' ? { 'models.json': withoutTools(catalog) } : undefined,
    };
  },

  read(event) {
    switch (event.type) {
      case 'item.started':
      case 'item.completed':
        return readItem(fieldsOf(event.item), event.type === 'item.completed');
      case 'error':
        return [{ type: 'notice', text: String(event.message), retrying: true }];
      case 'turn.failed': {
        const message = String(fieldsOf(event.error).message);
        const kind = message.startsWith('Missing environment variable') ? 'not-logged-in' : undefined;
        return [{ type: 'failure', message, kind }];
      }
      case 'turn.completed': {
        const { input_tokens, output_tokens } = fieldsOf(event.usage);
        const usage = { inputTokens: countOf(input_tokens), outputTokens: countOf(output_tokens), costUsd: null };
        return [{ type: 'usage', usage }, { type: 'done' }];
      }
      default:
        return [];
    }
  },
};
