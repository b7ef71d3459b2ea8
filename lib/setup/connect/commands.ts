import type { Probe, Site } from '@/lib/harness/connector';

export const PROBE_SESSION = 'pantry-signals-doctor';

/** Probes for harnesses that share the `hook_event_name` payload. */
export function commandProbes(harness: string, hooks: readonly { event: string }[], site: Site): Probe[] {
  return hooks.map(({ event }) => ({
    event,
    command: site.launcher.hookCommand(harness),
    payload: {
      hook_event_name: event,
      session_id: PROBE_SESSION,
      agent_id: 'child',
      cwd: site.project,
      tool_name: 'probe',
    },
  }));
}

/** Probes for what a plugin forwards. `payload` is what every event of it carries. */
export function pluginProbes(harness: string, events: readonly string[], site: Site, payload: object): Probe[] {
  return events.map((event) => ({
    event,
    command: [...site.launcher.argv, 'hook', harness],
    payload: { event, ...payload },
  }));
}

/** The command and arguments that start the MCP server for a harness. */
export function serverCommand(harness: string, { launcher }: Site): { command: string; args: string[] } {
  const [command, ...args] = launcher.argv;
  return { command, args: [...args, 'mcp', '--harness', harness] };
}
