import path from 'node:path';
import { valueAt } from '@/lib/base/files/json-text';
import { readText } from '@/lib/base/files/text';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Connector, Registration, Site } from '@/lib/harness/connector';
import { commandProbes, serverCommand } from '@/lib/setup/connect/commands';
import { type CommandHook, combined, jsonHooks, jsonListItem, jsonObject } from '@/lib/setup/connect/entries';
import { claudeCodeHome } from './home';
import { EDIT_TOOLS, MONITOR_TOOL, SHELL_TOOLS } from './wire';

const ID = 'claude-code';
const timeout = 10;

const HOOKS: CommandHook[] = [
  { event: 'SessionStart', timeout },
  { event: 'UserPromptSubmit', timeout },
  {
    event: 'PreToolUse',
    matcher: [...EDIT_TOOLS, ...SHELL_TOOLS, MONITOR_TOOL, 'Read', `mcp__${SERVER_NAME}__.*`].join('|'),
    timeout,
  },
  { event: 'PostToolUse', matcher: [...SHELL_TOOLS, 'AskUserQuestion', 'ExitPlanMode'].join('|'), timeout },
  { event: 'PostToolUseFailure', matcher: SHELL_TOOLS.join('|'), timeout },
  { event: 'SessionEnd', timeout },
];

const localSettings = (site: Site) => path.join(site.project, '.claude', 'settings.local.json');
const userSettings = (site: Site) => path.join(claudeCodeHome(site), 'settings.json');
/** Claude Code's own state. It holds the MCP servers of one project on one machine, which `.mcp.json` would commit. */
const stateFile = ({ env, userHome }: Site) => path.join(env.CLAUDE_CONFIG_DIR || userHome, '.claude.json');

function hooksIn(file: string, site: Site): Registration {
  return {
    file,
    holds: 'hooks',
    userWide: file === userSettings(site),
    ...combined(
      jsonHooks(file, HOOKS, { command: site.launcher.hookCommand(ID) }),
      jsonListItem(file, ['permissions', 'allow'], `mcp__${SERVER_NAME}`),
    ),
  };
}

/** Where the hooks go, and then where they do not: a project may have committed its local settings. */
function hookPlaces(site: Site): [string, string] {
  const [local, user] = [localSettings(site), userSettings(site)];
  return site.isTracked(local) ? [user, local] : [local, user];
}

export const connector: Connector = {
  program: 'claude',
  versionTried: '2.1.358',
  capabilities: {
    gate: true,
    startLine: true,
    closeHarvest: true,
    lessons: true,
    scripted: true,
    forks: true,
    children: { never: 'no archive; children just end' },
  },
  traces: (site) => [claudeCodeHome(site), stateFile(site), path.join(site.project, '.claude')],
  registrations(site) {
    const file = stateFile(site);
    const keys = ['projects', site.project.split(path.sep).join('/'), 'mcpServers', SERVER_NAME];
    const server = jsonObject(file, keys, { type: 'stdio', ...serverCommand(ID, site) });
    return [hooksIn(hookPlaces(site)[0], site), { file, holds: 'MCP server', userWide: false, ...server }];
  },
  formerRegistrations: (site) => [hooksIn(hookPlaces(site)[1], site)],
  probes: (site) => commandProbes(ID, HOOKS, site),
  pendingSteps(site) {
    const files = [localSettings(site), path.join(site.project, '.claude', 'settings.json'), userSettings(site)];
    const settings = files.map((file) => ({ file, off: valueAt(readText(file) ?? '', file, ['disableAllHooks']) }));
    const decisive = settings.find(({ off }) => off !== undefined);
    if (decisive?.off !== true) return [];
    return [{ what: 'All hooks are switched off.', fix: `Remove "disableAllHooks" from ${decisive.file}.` }];
  },
};
