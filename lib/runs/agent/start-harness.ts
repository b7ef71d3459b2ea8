import fs from 'node:fs';
import path from 'node:path';
import { orElse, PantryError } from '@/lib/base/errors';
import { parseRecord } from '@/lib/base/files/schema';
import { type ProcessOptions, type ProcessResult, runProcess } from '@/lib/base/process/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { disk, readSettings } from '@/lib/core/skills/disk';
import type { Activity, Command, HarnessRequest, Headless } from '@/lib/harness/headless';
import { HarnessOutput } from './harness-output';
import { userScope } from './offers';

export interface Errand {
  prompt: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onActivity?(activity: Activity): void;
}

export interface Started {
  output: HarnessOutput;
  ran: ProcessResult;
}

const MAX_INQUIRY = 64 * 1024 * 1024;
/** On Windows, only an administrator may make a symbolic link. */
const link = process.platform === 'win32' ? fs.copyFileSync : fs.symlinkSync;

/** Settings that passed for empty would send the prompt to the harness's default provider. */
function requireSettings(file: string): Record<string, unknown> {
  const settings = orElse(null, () => readSettings(file));
  if (settings) return settings;
  throw new PantryError(
    'invalid',
    `${file} cannot be read, and may name your provider. Nothing was sent. Fix that file.`,
  );
}

function layOut(scratch: string, { files = {}, links = {} }: Command): void {
  const place = (name: string) => {
    const file = path.join(scratch, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(place(name), text);
  for (const [name, target] of Object.entries(links)) link(target, place(name));
}

/** Runs the harness until it ends, fails, or passes a cap. */
export async function startHarness(
  pantry: Pantry,
  headless: Headless,
  job: HarnessRequest,
  errand: Errand,
): Promise<Started> {
  const scope = { ...userScope(pantry), disk: { ...disk, settings: requireSettings } };
  const output = new HarnessOutput(headless, errand.onActivity);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(errand.signal ? [errand.signal] : [])]);
  const deadline = performance.now() + errand.timeoutMs;
  const run = (command: Command, more: Partial<ProcessOptions>) => {
    layOut(job.scratch, command);
    // Some harnesses believe `PWD` over the folder that they are started in.
    const env = { ...pantry.env, ...command.env, PWD: job.folder };
    const timeoutMs = Math.max(1, deadline - performance.now());
    return runProcess(headless.program, command.args, { cwd: job.folder, env, timeoutMs, signal, ...more });
  };

  const inquiry = headless.inquiry?.(job, scope);
  const asked = inquiry && (await run(inquiry, { maxOutput: MAX_INQUIRY }));
  const inquired = asked?.code === 0 ? parseRecord(asked.stdout) : null;
  if (asked && !inquired) return { output, ran: asked };

  const ran = await run(headless.command(job, scope, inquired ?? {}), {
    // A harness would take a first word with a slash for one of its commands.
    input: errand.prompt.replace(/^(?=\s*\/)/, 'Prompt:\n'),
    onOutput(text, stream) {
      if (stream === 'stdout') output.push(text);
      const isSpent = job.maxCostUsd !== null && (output.usage?.costUsd ?? 0) > job.maxCostUsd;
      if (isSpent && output.reply === null)
        output.failure ??= { kind: 'over-cap', message: `It passed the cap of $${job.maxCostUsd}.` };
      if (output.failure) stop.abort();
    },
  });
  output.push('\n');
  return { output, ran };
}
