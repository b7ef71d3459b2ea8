// Both files are the user's own: the project's `.codex` folder is usually committed, and is read only once trusted.
import path from 'node:path';
import { messageOf, PantryError } from '@/lib/base/errors';
import { endingOf, runProcess } from '@/lib/base/process/run';
import type { Connector, Site } from '@/lib/harness/connector';
import { commandProbes, serverCommand } from '@/lib/setup/connect/commands';
import { type CommandHook, jsonHooks } from '@/lib/setup/connect/entries';
import { tomlServer } from './config-toml';
import { codexHome } from './home';
import { pendingTrust } from './trust';

const ID = 'codex';
const ARCHIVE_TIME_LIMIT_MS = 30_000;
const timeout = 10;

/** Any change to these makes Codex ask the owner for trust again. */
const HOOKS: CommandHook[] = [
  { event: 'SessionStart', timeout },
  { event: 'UserPromptSubmit', timeout },
  { event: 'PreToolUse', timeout },
  { event: 'PostToolUse', timeout },
  { event: 'SubagentStop', timeout },
  { event: 'SessionEnd', timeout: 3 },
];

const hooksFile = (site: Site) => path.join(codexHome(site), 'hooks.json');
const configFile = (site: Site) => path.join(codexHome(site), 'config.toml');

export const connector: Connector = {
  program: 'codex',
  versionTried: '0.177.3',
  capabilities: {
    gate: true,
    startLine: { partly: 'with the first prompt' },
    closeHarvest: { partly: 'up to a minute after the UI quits' },
    lessons: true,
    scripted: true,
    forks: true,
    children: { partly: 'at the next harvest' },
  },
  traces: (site) => [codexHome(site), path.join(site.project, '.codex')],
  registrations(site) {
    const [hooks, config] = [hooksFile(site), configFile(site)];
    return [
      {
        file: hooks,
        holds: 'hooks',
        userWide: true,
        ...jsonHooks(hooks, HOOKS, { command: site.launcher.hookCommand(ID) }),
      },
      { file: config, holds: 'MCP server', userWide: true, ...tomlServer(config, serverCommand(ID, site)) },
    ];
  },
  probes: (site) => commandProbes(ID, HOOKS, site),
  pendingSteps: (site) => pendingTrust(hooksFile(site), configFile(site)),
  async archive(child, { env, userHome }) {
    if (!/^\w[\w-]*$/.test(child)) throw new PantryError('invalid', `"${child}" is not a Codex thread id.`);
    const options = { cwd: userHome, env, timeoutMs: ARCHIVE_TIME_LIMIT_MS, keepsDaemons: true };
    const failure = await runProcess('codex', ['archive', child], options).then(
      (run) => run.code !== 0 && (run.stderr.trim() || endingOf(run)),
      messageOf,
    );
    if (failure) throw new PantryError('refused', `"codex archive ${child}" failed: ${failure}`);
  },
};
