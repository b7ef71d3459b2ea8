import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { inScratchFolder } from '@/lib/base/files/scratch';
import { statIfExists } from '@/lib/base/files/text';
import { isOnPath } from '@/lib/base/on-path';
import { endingOf } from '@/lib/base/process/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { FailureKind, Headless, Usage } from '@/lib/harness/headless';
import { failureKindOf } from './harness-output';
import { requireOffer } from './offers';
import { type Errand, type Started, startHarness } from './start-harness';

type Access =
  /** It runs in an empty folder. */
  | { rights: 'none' }
  | { rights: 'read-only'; folder: string; webSearch?: boolean }
  | { rights: 'edit'; folder: string };

export type HarnessRequest = Access &
  Errand & {
    harness: string;
    /** By default, the one in the harness's own settings. */
    model?: string | null;
    /** Holds where the offer has `capsCost`. It is checked after each request to the model, so one can pass it. */
    maxCostUsd?: number | null;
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

function judge(name: string, { login }: Headless, { output, ran }: Started): Ending {
  // An answer that is paid for is kept, even if the harness was then slow to exit.
  if (output.reply !== null && !output.failure && (ran.code === 0 || ran.stopped))
    return { ok: true, reply: output.reply };
  if (!output.failure && ran.stopped === 'cancelled') return failed('stopped', `${name} was stopped.`);

  const stderr = stripVTControlCharacters(ran.stderr)
    .replace(/^\s+at .*\n/gm, '')
    .trim();
  // Time that ran out in waiting for a rate limit to pass is a rate limit.
  const said = ran.stopped ? (output.retrying ?? '') : stderr.slice(-STDERR_SHOWN);
  const { kind, message } = output.failure ?? { kind: failureKindOf(said), message: said || endingOf(ran) };
  if (kind === 'not-logged-in') return failed(kind, `${name} is not logged in. ${login} It said: ${message}`);
  if (kind === 'rate-limited') return failed(kind, `${name} is rate-limited. Try again later. It said: ${message}`);
  if (ran.stopped === 'timeout') return failed('over-cap', `${name} passed the cap on time.`);
  return failed(kind, `${name} gave no answer: ${message}`);
}

/** Has a harness answer one prompt. Throws only before it starts: in the demo, if not on offer, or for a bad file or folder. */
export async function runHarness(pantry: Pantry, request: HarnessRequest): Promise<HarnessResult> {
  guardDemo(pantry.env, { run: request.harness });
  const { offer, headless } = await requireOffer(pantry, request.harness, request);
  const { name, model } = offer;
  const { rights, maxCostUsd = null } = request;
  const unstarted = (failure: FailureKind, message: string) => ({ ...failed(failure, message), model, usage: null });
  if (!isOnPath(pantry, headless.program))
    return unstarted('not-installed', `${name} is not installed: "${headless.program}" is not on the PATH.`);
  if (maxCostUsd !== null && maxCostUsd <= 0) return unstarted('over-cap', 'Nothing is left under the cap on cost.');

  // Outside the home folder, so that no rules file or repository is found above it.
  return inScratchFolder('run', async (scratch) => {
    const empty = path.join(scratch, 'empty');
    fs.mkdirSync(empty);
    const folder = request.rights === 'none' ? empty : requireFolder(request.folder);
    const webSearch = request.rights === 'read-only' && request.webSearch === true;
    const job = { rights, webSearch, folder, scratch, model, maxCostUsd };
    const started = await startHarness(pantry, headless, job, request);
    return { ...judge(name, headless, started), model, usage: started.output.usage };
  });
}
