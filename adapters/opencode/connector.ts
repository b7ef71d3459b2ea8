// The user's folder is used, since a project's `opencode.json` and `.opencode` are usually committed.
import path from 'node:path';
import { readText } from '@/lib/base/files/text';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Connector, Site } from '@/lib/harness/connector';
import { PROBE_SESSION, pluginProbes, serverCommand } from '@/lib/setup/connect/commands';
import { jsonObject, pluginFile } from '@/lib/setup/connect/entries';
import { opencodeHome } from './home';

const ID = 'opencode';
const EVENTS = ['start', 'chat.message', 'tool.execute.before', 'tool.execute.after', 'child.idle', 'close'];

/** OpenCode merges both spellings. The entry stays in the file that has it, or else goes in the one that exists. */
function configFile(site: Site): string {
  const plain = path.join(opencodeHome(site), 'opencode.json');
  const found = [plain, `${plain}c`]
    .map((file) => ({ file, text: readText(file) }))
    .filter(({ text }) => text !== null);
  return (found.find(({ text }) => text?.includes(`"${SERVER_NAME}"`)) ?? found[0])?.file ?? plain;
}

export const connector: Connector = {
  program: 'opencode',
  versionTried: '1.19.5',
  capabilities: {
    gate: true,
    startLine: { partly: 'a toast with the first prompt' },
    closeHarvest: { partly: 'at exit, or after 5 quiet minutes' },
    lessons: { partly: 'file and command ones come after the tool' },
    scripted: true,
    forks: { partly: 'by its title' },
    children: true,
  },
  traces: (site) => [
    opencodeHome(site),
    path.join(site.env.XDG_DATA_HOME || path.join(site.userHome, '.local', 'share'), 'opencode'),
    path.join(site.project, '.opencode'),
    path.join(site.project, 'opencode.json'),
  ],
  registrations(site) {
    const file = configFile(site);
    const { command, args } = serverCommand(ID, site);
    const server = jsonObject(file, ['mcp', SERVER_NAME], { type: 'local', command: [command, ...args] });
    return [
      pluginFile(path.join(opencodeHome(site), 'plugins', 'pantry-signals.js'), ID, site),
      { file, holds: 'MCP server', userWide: true, ...server },
    ];
  },
  probes: (site) =>
    pluginProbes(ID, EVENTS, site, { session: { id: PROBE_SESSION, directory: site.project }, tool: 'probe' }),
  pendingSteps: () => [],
};
