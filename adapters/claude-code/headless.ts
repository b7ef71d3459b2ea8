import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import {
  countOf,
  failureOfStatus,
  type Headless,
  type Report,
  type Rights,
  toolActivity,
} from '@/lib/harness/headless';
import { fieldsOf, textOf, textOfBlocks, textsIn } from '@/lib/harness/payload';
import { claudeCodeHome } from './home';

const TOOLS: Record<Rights, string[]> = {
  none: [],
  'read-only': ['Read', 'Grep', 'Glob'],
  edit: ['Read', 'Grep', 'Glob', 'Edit', 'Write'],
};

/** The settings that say who answers and how to log in. `--restricted` would drop them with the rest. */
const PROVIDER_SETTING = /^(apiKeyHelper|aws|gcp|forceLogin|modelOverrides|effortLevel)/;

function settingsOf(scope: Scope) {
  const settings = scope.disk.settings(path.join(claudeCodeHome(scope), 'settings.json'));
  const env = Object.fromEntries(Object.entries(fieldsOf(settings.env)).map(([name, value]) => [name, String(value)]));
  return { settings, env };
}

function blocksOf({ message }: Record<string, unknown>): Record<string, unknown>[] {
  return [fieldsOf(message).content].flat().map(fieldsOf);
}

function readResult(result: Record<string, unknown>): Report[] {
  // `usage` leaves out helper models, and is empty once the budget is passed.
  const models = Object.values(fieldsOf(result.modelUsage)).map(fieldsOf);
  const total = (...keys: string[]) => countOf(...models.flatMap((model) => keys.map((key) => model[key])));
  const usage = {
    inputTokens: total('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    outputTokens: total('outputTokens'),
    costUsd: countOf(result.total_cost_usd),
  };
  const text = textOf(result.result) ?? textsIn(result.errors).join(' ');
  // A request that failed has the subtype `success` too.
  const kind = result.subtype === 'error_max_budget_usd' ? 'over-cap' : failureOfStatus(result.api_error_status);
  return [
    { type: 'usage', usage },
    result.is_error ? { type: 'failure', message: text, kind } : { type: 'done', reply: text },
  ];
}

export const headless: Headless = {
  program: 'claude',
  rights: ['none', 'read-only', 'edit'],
  webSearch: true,
  capsCost: true,
  login: 'Run "claude auth login".',

  model(scope) {
    const { settings, env } = settingsOf(scope);
    return textOf(env.ANTHROPIC_MODEL) ?? textOf(scope.env.ANTHROPIC_MODEL) ?? textOf(settings.model) ?? null;
  },

  command({ rights, webSearch, model, maxCostUsd, scratch }, scope) {
    const { settings, env } = settingsOf(scope);
    const kept = Object.fromEntries(Object.entries(settings).filter(([key]) => PROVIDER_SETTING.test(key)));
    const search = webSearch ? ['WebSearch'] : [];
    const permissions = { allow: search, deny: textsIn(fieldsOf(settings.permissions).deny) };
    return {
      args: [
        ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
        ...['--safe-mode', '--restricted', '--strict-mcp-config', '--disable-slash-commands'],
        ...['--settings', path.join(scratch, 'settings.json')],
        `--tools=${[...TOOLS[rights], ...search].join(',')}`,
        ...['--permission-mode', rights === 'edit' ? 'acceptEdits' : 'dontAsk', '--permission-prompts', 'none'],
        ...(model ? [`--model=${model}`] : []),
        ...(maxCostUsd === null ? [] : [`--max-budget-usd=${maxCostUsd}`]),
      ],
      // Else `@path` in a prompt sends that file along, tools or no tools.
      env: { ...env, CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
      files: { 'settings.json': JSON.stringify({ ...kept, permissions }) },
    };
  },

  read(event) {
    if (event.type === 'result') return readResult(event);
    if (event.subtype === 'api_retry')
      return [{ type: 'notice', text: `Trying again after: ${event.error}`, retrying: true }];
    if (event.error) return [];
    return blocksOf(event).flatMap((block): Report[] => {
      if (block.type === 'tool_use') return [toolActivity(block.name, fieldsOf(block.input))];
      if (block.is_error) return [{ type: 'notice', text: textOf(block.content) ?? textOfBlocks(block.content) }];
      return event.type === 'assistant' && block.type === 'text' ? [{ type: 'text', text: String(block.text) }] : [];
    });
  },
};
