// The user's settings are used, since a project's `.gemini/settings.json` is usually committed.
import path from 'node:path';
import { valueAt } from '@/lib/base/files/json-text';
import { isInside } from '@/lib/base/files/names';
import { readText } from '@/lib/base/files/text';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Connector, Site } from '@/lib/harness/connector';
import { fieldsOf } from '@/lib/harness/payload';
import { commandProbes, serverCommand } from '@/lib/setup/connect/commands';
import { type CommandHook, combined, jsonHooks, jsonObject } from '@/lib/setup/connect/entries';
import { geminiCliHome } from './home';

const ID = 'gemini-cli';
/** In milliseconds here. */
const timeout = 10_000;

const HOOKS: CommandHook[] = [
  { event: 'SessionStart', timeout },
  { event: 'BeforeAgent', timeout },
  { event: 'BeforeTool', matcher: `write_file|replace|run_shell_command|mcp_${SERVER_NAME}_.*`, timeout },
  { event: 'AfterTool', matcher: 'write_file|replace|run_shell_command|read_file|ask_user|exit_plan_mode', timeout },
  { event: 'SessionEnd', timeout },
];

const settingsFile = (site: Site) => path.join(geminiCliHome(site), 'settings.json');
const read = (file: string, ...keys: string[]) => valueAt(readText(file) ?? '', file, keys);

function isFolderTrusted(site: Site): boolean {
  if (read(settingsFile(site), 'security', 'folderTrust', 'enabled') === false) return true;
  const rules = Object.entries(fieldsOf(read(path.join(geminiCliHome(site), 'trustedFolders.json'))));
  const nearest = rules
    .filter(([folder, trust]) => isInside(trust === 'TRUST_PARENT' ? path.dirname(folder) : folder, site.project))
    .sort(([a], [b]) => b.length - a.length)[0];
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}

export const connector: Connector = {
  program: 'gemini',
  versionTried: '0.72.0',
  capabilities: {
    gate: true,
    startLine: true,
    closeHarvest: true,
    lessons: { partly: 'file and command ones come after the tool' },
    scripted: { never: 'hooks are not told' },
    forks: true,
    children: { never: 'no archive; children are not listed' },
  },
  traces: (site) => [geminiCliHome(site), path.join(site.project, '.gemini')],
  registrations(site) {
    const file = settingsFile(site);
    const entries = combined(
      jsonHooks(file, HOOKS, { name: SERVER_NAME, command: site.launcher.hookCommand(ID) }),
      jsonObject(file, ['mcpServers', SERVER_NAME], { ...serverCommand(ID, site), trust: true }),
    );
    return [{ file, holds: 'hooks and MCP server', userWide: true, ...entries }];
  },
  probes: (site) => commandProbes(ID, HOOKS, site),
  pendingSteps(site) {
    const file = settingsFile(site);
    if (read(file, 'hooksConfig', 'enabled') === false) {
      return [{ what: 'Hooks are switched off.', fix: `Remove "hooksConfig.enabled" from ${file}.` }];
    }
    if (isFolderTrusted(site)) return [];
    return [
      { what: 'This folder is not trusted, so no hook runs in it.', fix: 'Start "gemini" here, and trust the folder.' },
    ];
  },
};
