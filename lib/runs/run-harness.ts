import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { guardDemo } from '@/lib/base/demo-guard';
import { PantryError } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { isOnPath } from '@/lib/base/on-path';
import { endingOf, type ProcessResult, runProcess } from '@/lib/base/process';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Activity, FailureKind, Headless, Job, Usage } from '@/lib/harness/headless';
import { failureKindOf, HarnessOutput } from './harness-output';
import { requireOffer, userScope } from './offers';

type Access =
  /** It runs in an empty folder. */
  | { rights: 'none' }
  | { rights: 'read-only'; folder: string; webSearch?: boolean }
  | { rights: 'edit'; folder: string };

export type HarnessRequest = Access & {
  harness: string;
  prompt: string;
  /** By default, the one in the harness's own settings. */
  model?: string | null;
  timeoutMs: number;
  /** Holds where the offer has `capsCost`. It is checked after each request to the model, so one can pass it. */
  maxCostUsd?: number | null;
  signal?: AbortSignal;
  onActivity?(activity: Activity): void;
};

type Ending = { ok: true; reply: string } | { ok: false; failure: FailureKind; message: string };

/** `usage` is `null` if the harness did not get to tell it. Reply and message are untrusted, and not redacted. */
export type HarnessResult = Ending & { model: string | null; usage: Usage | null };

const STDERR_SHOWN = 600;

function failed(failure: FailureKind, message: string): Ending {
  return { ok: false, failure, message };
}

function requireFolder(folder: string): string {
  if (statIfExists(folder)?.isDirectory()) return fs.realpathSync(folder);
  throw new PantryError('not-found', `There is no folder ${folder} to run in.`);
}

async function start(pantry: Pantry, headless: Headless, job: Job, request: HarnessRequest) {
  const { args, env, files = {}, input = job.prompt } = headless.command(job, userScope(pantry));
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(job.scratch, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  const output = new HarnessOutput(headless, request.onActivity);
  const stop = new AbortController();
  const ran = await runProcess(headless.program, args, {
    cwd: job.folder,
    // Some harnesses believe `PWD` over the folder that they are started in.
    env: { ...pantry.env, ...env, PWD: job.folder },
    input,
    timeoutMs: request.timeoutMs,
    signal: AbortSignal.any([stop.signal, ...(request.signal ? [request.signal] : [])]),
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

function judge(name: string, { login }: Headless, output: HarnessOutput, ran: ProcessResult): Ending {
  // An answer that is paid for is kept, even if the harness was then slow to exit.
  if (output.reply !== null && !output.failure && (ran.code === 0 || ran.stopped))
    return { ok: true, reply: output.reply };
  if (!output.failure && ran.stopped === 'timeout') return failed('over-cap', `${name} passed the cap on time.`);
  if (!output.failure && ran.stopped) return failed('stopped', `${name} was stopped.`);

  const said = stripVTControlCharacters(ran.stderr).trim().slice(-STDERR_SHOWN);
  const { kind, message } = output.failure ?? { kind: failureKindOf(said), message: said || endingOf(ran) };
  if (kind === 'not-logged-in') return failed(kind, `${name} is not logged in. ${login} It said: ${message}`);
  if (kind === 'rate-limited') return failed(kind, `${name} is rate-limited. Try again later. It said: ${message}`);
  return failed(kind, `${name} gave no answer: ${message}`);
}

/** Has a harness answer one prompt. Throws only for a request that may not be made: in the demo, or one not on offer. */
export async function runHarness(pantry: Pantry, request: HarnessRequest): Promise<HarnessResult> {
  guardDemo(pantry.env, { run: request.harness });
  const { offer, headless } = await requireOffer(pantry, request.harness, request);
  const { name, model } = offer;
  const { rights, maxCostUsd = null } = request;
  // A harness would take a first word with a slash for one of its commands.
  const prompt = request.prompt.replace(/^(?=\s*\/)/, 'Prompt:\n');
  const unstarted = (failure: FailureKind, message: string) => ({ ...failed(failure, message), model, usage: null });
  if (!isOnPath(pantry, headless.program))
    return unstarted('not-installed', `${name} is not installed: "${headless.program}" is not on the PATH.`);
  if (maxCostUsd !== null && maxCostUsd <= 0) return unstarted('over-cap', 'Nothing is left under the cap on cost.');

  // Outside the home folder, so that no rules file or repository is found above it.
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-signals-run-')));
  try {
    const empty = path.join(scratch, 'empty');
    fs.mkdirSync(empty);
    const folder = request.rights === 'none' ? empty : requireFolder(request.folder);
    const webSearch = request.rights === 'read-only' && request.webSearch === true;
    const job = { prompt, rights, webSearch, folder, scratch, model, maxCostUsd };
    const { output, ran } = await start(pantry, headless, job, request);
    return { ...judge(name, headless, output, ran), model, usage: output.usage };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
