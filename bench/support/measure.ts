import { spawnSync } from 'node:child_process';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

/** What a whole process costs, children included. It needs GNU time (`apt install time`, `brew install gnu-time`). */
export function measure(command: string[], env: Record<string, string>): Cost {
  const time = process.platform === 'darwin' ? 'gtime' : 'time';
  const started = performance.now();
  const { status, stderr, error } = spawnSync(time, ['--format=%U %S %M', ...command], {
    env: env as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error(`GNU time is needed, as "${time}": ${error.message}`);
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  const [user = 0, system = 0, kilobytes = 0] = (stderr.trim().split('\n').at(-1) ?? '').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median times, and the highest peak of memory. */
export function typicalCost(costs: readonly Cost[]): Cost {
  return {
    seconds: median(costs.map(({ seconds }) => seconds)),
    cpuSeconds: median(costs.map(({ cpuSeconds }) => cpuSeconds)),
    megabytes: Math.max(...costs.map(({ megabytes }) => megabytes)),
  };
}
