// Stand-ins print what the real harnesses printed for a scripted model: `adapters/<id>/fixtures/headless.json`.
import fs from 'node:fs';
import path from 'node:path';
import { isOnPath } from '@/lib/base/on-path';
import { shellWord } from '@/lib/base/shell/quote';
import { packageRoot } from './environment';
import type { Sandbox } from './sandbox';

/** Every harness has the first six. `stopped` and `retries` never end by themselves. */
export type Recording =
  | 'good'
  | 'malformed'
  | 'rate-limited'
  | 'not-logged-in'
  | 'refused'
  | 'stopped'
  | 'retries'
  | 'no-provider'
  | 'over-cap'
  | 'read-only'
  | 'edit';

export interface Turn {
  /** By default, `good`. */
  plays?: Recording;
  /** Takes the place of the recorded reply. */
  reply?: string;
  /** Only for a prompt that holds this text. */
  when?: string;
  /** Files to write, relative to the folder that it runs in. */
  writes?: Record<string, string>;
}

export interface Call {
  pid: number;
  args: string[];
  prompt: string;
  env: Record<string, string>;
  cwd: string;
  /** What `cwd` held. */
  files: string[];
  /** For a run with no rights, the files in its private folder, by path. */
  given: Record<string, string>;
}

export const RECORDED_REPLY = 'The answer.';

const fixture = (harness: string, name: string) => path.join(packageRoot, 'adapters', harness, 'fixtures', name);

function printed(harness: string, { plays = 'good', reply = RECORDED_REPLY }: Turn) {
  const file = fixture(harness, 'headless.json');
  const recording: { stdout: string[] } | undefined = JSON.parse(fs.readFileSync(file, 'utf8'))[plays];
  if (!recording) throw new Error(`${file} has no "${plays}".`);
  const lines = recording.stdout.map((line) => `${line}\n`).join('');
  return { ...recording, stdout: lines.replaceAll(JSON.stringify(RECORDED_REPLY), () => JSON.stringify(reply)) };
}

/** Takes the real harnesses off the sandbox's PATH, and returns the folder for stand-ins, which comes first on it. */
export function hideRealHarnesses(sandbox: Sandbox): string {
  const bin = path.join(sandbox.root, 'stand-ins');
  if (fs.existsSync(bin)) return bin;
  fs.mkdirSync(bin);
  const programs = sandbox.pantry.harnesses.flatMap((harness) =>
    harness.headless ? (harness.launch('')[0] ?? []) : [],
  );
  const folders = (sandbox.env.PATH ?? '').split(path.delimiter);
  const holds = (PATH: string, program: string) => isOnPath({ env: { PATH } }, program);
  const kept = folders.filter((folder) => !programs.some((program) => holds(folder, program)));
  // These may share a folder with a harness.
  for (const tool of ['node', 'git']) {
    const folder = folders.find((one) => holds(one, tool));
    if (folder && !kept.includes(folder) && process.platform !== 'win32')
      fs.symlinkSync(path.join(folder, tool), path.join(bin, tool));
  }
  sandbox.env.PATH = [bin, ...kept].join(path.delimiter);
  return bin;
}

/**
 * Puts a stand-in for a harness on the sandbox's PATH, or gives it a new script. Each call plays the first turn that
 * fits and has not been played, or else the last that fits. A server sees it only if it is started afterwards.
 */
export function standIn(sandbox: Sandbox, harness: string, turns: Turn[]): { calls(): Call[] } {
  const program = sandbox.pantry.harnesses.find(({ id }) => id === harness)?.launch('')[0];
  if (!program) throw new Error(`There is no harness "${harness}".`);
  const bin = hideRealHarnesses(sandbox);
  const folder = path.join(bin, `${harness}-script`);
  const script = turns.map((turn) => ({ ...turn, ...printed(harness, turn) }));
  sandbox.write(path.join(folder, 'turns.json'), JSON.stringify(script));
  const inquiry = fixture(harness, 'inquiry.json');
  if (fs.existsSync(inquiry)) fs.copyFileSync(inquiry, path.join(folder, 'inquiry.json'));
  const log = sandbox.write(path.join(folder, 'calls.jsonl'), '');

  const words = [process.execPath, path.join(import.meta.dirname, 'stand-in-program.mjs'), folder];
  if (process.platform === 'win32') sandbox.write(path.join(bin, `${program}.cmd`), `@"${words.join('" "')}" %*\r\n`);
  else
    fs.writeFileSync(path.join(bin, program), `#!/bin/sh\nexec ${words.map(shellWord).join(' ')} "$@"\n`, {
      mode: 0o755,
    });

  const lines = () => fs.readFileSync(log, 'utf8').split('\n').filter(Boolean);
  return { calls: () => lines().map((line) => JSON.parse(line)) };
}
