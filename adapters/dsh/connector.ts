import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Connector } from '@/lib/harness/connector';
import { PROBE_SESSION, pluginProbes, serverCommand } from '@/lib/setup/connect/commands';
import { pluginFile } from '@/lib/setup/connect/entries';
import { dshHome } from './home';
import { insertedRows } from './patch-file';

const ID = 'dsh';
const EVENTS = [
  'agent/session-start',
  'agent/pre-step',
  'tools/pre-execute',
  'tools/post-execute',
  'subagent/end',
  'close',
];

export const connector: Connector = {
  program: 'dsh',
  versionTried: '0.1.0-rc.8',
  capabilities: {
    gate: true,
    startLine: { partly: 'in the terminal that runs DSH' },
    closeHarvest: { partly: 'at exit, or after 5 quiet minutes' },
    lessons: { partly: 'file and command ones come after the tool' },
    scripted: true,
    forks: true,
    children: { partly: 'under dsh web, which has the list' },
  },
  traces: (site) => [dshHome(site), path.join(site.project, '.dsh')],
  registrations(site) {
    // A row whose file is missing stops DSH from booting, so the plugin lies beside its row, and is written first.
    const plugin = path.join(dshHome(site), 'pantry-signals.mjs');
    const file = path.join(dshHome(site), 'cordis.patch.yml');
    const config = { serverName: SERVER_NAME, transport: 'stdio', ...serverCommand(ID, site) };
    const rows = [
      // DSH imports the name as it is, and to `import()` a Windows drive is an unknown scheme.
      { id: SERVER_NAME, name: pathToFileURL(plugin).href },
      { id: `${SERVER_NAME}-mcp`, name: '@deepseek-ai/dsh-mcp-client', config },
    ];
    return [
      pluginFile(plugin, ID, site),
      { file, holds: 'plugin and MCP server rows', userWide: true, ...insertedRows(file, rows) },
    ];
  },
  probes: (site) => pluginProbes(ID, EVENTS, site, { header: { id: PROBE_SESSION, cwd: site.project }, name: 'probe' }),
  pendingSteps: () => [],
};
