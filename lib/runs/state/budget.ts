// What was spent, by whatever started a harness for the loop. It names no project, so it outlasts `forget`.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { isRunning } from '@/lib/base/process/alive';
import { DAY, iso } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { RunSettings } from '@/lib/core/config/run-settings';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import type { Usage } from '@/lib/harness/headless';
import { plusUsage, spentSchema } from './run';

const FILE = 'spending.jsonl';
const spendingSchema = z.object({
  at: isoTime,
  run: z.string(),
  ...spentSchema.shape,
  /** A call's later line replaces its earlier one. */
  call: z.optional(z.string()),
  /** It has started, and not ended. */
  open: z.optional(z.object({ pid: z.number(), capUsd: z.number() })),
  /** It reached no model. */
  free: z.optional(z.boolean()),
});
type Marks = Pick<z.infer<typeof spendingSchema>, 'call' | 'open' | 'free'>;

export interface Budget {
  used: RunSettings['budget'];
  limits: RunSettings['budget'];
  /** Why nothing more starts unattended, or `null`. */
  exhausted: string | null;
}

/** One call of a harness. Calls with the same `run` count as one run. */
export function recordSpending(pantry: Pantry, run: string, usage: Usage | null, marks: Marks = {}): void {
  const spent = plusUsage({ tokens: 0, costUsd: null }, usage);
  appendLines(homePath(pantry, FILE), [{ v: FORMAT_VERSION, at: iso(pantry.now()), run, ...spent, ...marks }]);
}

/** Notes a call before it starts, so that one whose process is killed still counts. */
export async function charging<Result extends { usage: Usage | null }>(
  pantry: Pantry,
  { run, capUsd }: { run: string; capUsd: number },
  start: () => Promise<Result>,
  isFree: (result: Result) => boolean,
): Promise<Result> {
  const call = randomUUID();
  recordSpending(pantry, run, null, { call, open: { pid: process.pid, capUsd: Math.max(0, capUsd) } });
  let result: Result | undefined;
  try {
    result = await start();
    return result;
  } finally {
    const usage = result?.usage ?? null;
    const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
    recordSpending(pantry, run, usage, { call, free: tokens === 0 && (!result || isFree(result)) });
  }
}

function callsSince(pantry: Pantry, since: number) {
  const { lines } = readLines(path.join(pantry.home, FILE), spendingSchema);
  const latest = new Map(lines.map((line, place) => [line.call ?? place, line]));
  return [...latest.values()].filter(({ at, free }) => !free && Date.parse(at) > since);
}

/** `untold` counts the calls whose cost is not known. */
function totalOf(recent: ReturnType<typeof callsSince>, underWay?: string) {
  return {
    runs: new Set(recent.flatMap(({ run }) => (run === underWay ? [] : run))).size,
    tokens: recent.reduce((sum, { tokens }) => sum + tokens, 0),
    costUsd: recent.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0),
    untold: recent.filter(({ costUsd }) => costUsd === null).length,
  };
}

export const spentSince = (pantry: Pantry, since: number) => totalOf(callsSince(pantry, since));

/** For the last 24 hours. A run that is under way names itself, since it has its place already. */
export function readBudget(pantry: Pantry, underWay?: string): Budget {
  const recent = callsSince(pantry, pantry.now() - DAY);
  const { untold, ...used } = totalOf(recent, underWay);
  // Nothing tells what a killed call cost, so it counts as all that it was allowed.
  for (const { open } of recent) if (open && !isRunning(open.pid)) used.costUsd += open.capUsd;
  const limits = pantry.config.runs.budget;
  const names = {
    runs: counted(limits.runs, 'run'),
    tokens: counted(limits.tokens, 'token'),
    costUsd: `$${limits.costUsd}`,
  };
  const spent = (['runs', 'tokens', 'costUsd'] as const).find((key) => used[key] >= limits[key]);
  return { used, limits, exhausted: spent ? `The budget of ${names[spent]} a day is spent.` : null };
}
