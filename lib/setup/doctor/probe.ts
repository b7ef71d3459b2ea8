import { spawnSync } from 'node:child_process';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Probe, Site } from '@/lib/harness/connector';
import { fieldsOf, textOf } from '@/lib/harness/payload';
import { PROBE_VARIABLE } from '@/lib/hooks/run';
import { serverCommand } from '../connect/commands';

const TIME_LIMIT_MS = 30_000;

function run(command: Probe['command'], input: object, { project, env }: Site) {
  const options = {
    cwd: project,
    env: { ...(env as NodeJS.ProcessEnv), [PROBE_VARIABLE]: '1' },
    input: `${JSON.stringify(input)}\n`,
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
  } as const;
  const { status, stdout, stderr, error } =
    typeof command === 'string'
      ? spawnSync(command, { ...options, shell: true })
      : spawnSync(command[0], command.slice(1), options);
  const complaint =
    stderr?.trim().split('\n', 1)[0] || (status === 0 ? undefined : (error?.message ?? `exit code ${status}`));
  try {
    return { answer: fieldsOf(JSON.parse(stdout)), complaint };
  } catch {
    return { answer: {}, complaint }; // No answer at all.
  }
}

/** Runs a hook as its harness would. Gives what is wrong with it, or `null`. */
export function probeHook({ command, payload }: Probe, site: Site): string | null {
  const { answer, complaint } = run(command, payload, site);
  if (answer.probe !== undefined) return null;
  return textOf(answer.error) ?? complaint ?? 'it gave no answer, so its launcher or install is gone';
}

/** Starts the MCP server as its harness would, and greets it. Gives what is wrong with it, or `null`. */
export function probeServer(harness: string, site: Site): string | null {
  const { command, args } = serverCommand(harness, site);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: '1' } };
  const { answer, complaint } = run([command, ...args], { jsonrpc: '2.0', id: 1, method: 'initialize', params }, site);
  return fieldsOf(fieldsOf(answer.result).serverInfo).name === SERVER_NAME ? null : (complaint ?? 'it gave no answer');
}
