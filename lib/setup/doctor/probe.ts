import { messageOf } from '@/lib/base/errors';
import { endingOf, runProcess } from '@/lib/base/process/run';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import type { Probe, Site } from '@/lib/harness/connector';
import { fieldsOf, textOf } from '@/lib/harness/payload';
import { PROBE_VARIABLE } from '@/lib/hooks/run';
import { serverCommand } from '../connect/commands';

const TIME_LIMIT_MS = 30_000;

async function run(command: Probe['command'], input: object, { project, env }: Site) {
  const [program, ...args] = typeof command === 'string' ? [command] : command;
  let complaint: string | undefined;
  try {
    const result = await runProcess(program, args, {
      cwd: project,
      env: { ...env, [PROBE_VARIABLE]: '1' },
      input: `${JSON.stringify(input)}\n`,
      shell: typeof command === 'string',
      timeoutMs: TIME_LIMIT_MS,
    });
    complaint = result.stderr.trim().split('\n', 1)[0] || (result.code === 0 ? undefined : endingOf(result));
    return { answer: fieldsOf(JSON.parse(result.stdout)), complaint };
  } catch (error) {
    // It gave no answer, or could not be started.
    return { answer: {}, complaint: error instanceof SyntaxError ? complaint : messageOf(error) };
  }
}

/** Runs a hook as its harness would. Gives what is wrong with it, or `null`. */
export async function probeHook({ command, payload }: Probe, site: Site): Promise<string | null> {
  const { answer, complaint } = await run(command, payload, site);
  if (answer.probe !== undefined) return null;
  return textOf(answer.error) ?? complaint ?? 'it gave no answer, so its launcher or install is gone';
}

/** Starts the MCP server as its harness would, and greets it. Gives what is wrong with it, or `null`. */
export async function probeServer(harness: string, site: Site): Promise<string | null> {
  const { command, args } = serverCommand(harness, site);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: '1' } };
  const { answer, complaint } = await run(
    [command, ...args],
    { jsonrpc: '2.0', id: 1, method: 'initialize', params },
    site,
  );
  return fieldsOf(fieldsOf(answer.result).serverInfo).name === SERVER_NAME ? null : (complaint ?? 'it gave no answer');
}
