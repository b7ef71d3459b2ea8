// What was spent, by whatever started a harness for the loop. It names no project, so it outlasts `forget`.
import path from 'node:path';
import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { DAY, iso } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { RunSettings } from '@/lib/core/config/run-settings';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import type { Usage } from '@/lib/harness/headless';
import { plusUsage, spentSchema } from './run';

const FILE = 'spending.jsonl';
const spendingSchema = z.object({ at: isoTime, run: z.string(), ...spentSchema.shape });

export interface Budget {
  used: RunSettings['budget'];
  limits: RunSettings['budget'];
  /** Why nothing more starts unattended, or `null`. */
  exhausted: string | null;
}

/** One call of a harness. Calls with the same `run` count as one run. */
export function recordSpending(pantry: Pantry, run: string, usage: Usage | null): void {
  const spent = plusUsage({ tokens: 0, costUsd: null }, usage);
  appendLines(homePath(pantry, FILE), [{ v: FORMAT_VERSION, at: iso(pantry.now()), run, ...spent }]);
}

/** `untold` counts the calls whose cost is not known. */
export function spentSince(pantry: Pantry, since: number, underWay?: string) {
  const { lines } = readLines(path.join(pantry.home, FILE), spendingSchema);
  const recent = lines.filter(({ at }) => Date.parse(at) > since);
  return {
    runs: new Set(recent.flatMap(({ run }) => (run === underWay ? [] : run))).size,
    tokens: recent.reduce((sum, { tokens }) => sum + tokens, 0),
    costUsd: recent.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0),
    untold: recent.filter(({ costUsd }) => costUsd === null).length,
  };
}

/** For the last 24 hours. A run that is under way names itself, since it has its place already. */
export function readBudget(pantry: Pantry, underWay?: string): Budget {
  const { untold, ...used } = spentSince(pantry, pantry.now() - DAY, underWay);
  const limits = pantry.config.runs.budget;
  const names = {
    runs: counted(limits.runs, 'run'),
    tokens: counted(limits.tokens, 'token'),
    costUsd: `$${limits.costUsd}`,
  };
  const spent = (['runs', 'tokens', 'costUsd'] as const).find((key) => used[key] >= limits[key]);
  return { used, limits, exhausted: spent ? `The budget of ${names[spent]} a day is spent.` : null };
}
