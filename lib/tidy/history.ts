import path from 'node:path';
import * as z from 'zod/mini';
import { newerVersion, type Problem } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { iso } from '@/lib/base/time';
import { isMarked } from '@/lib/core/config/config';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { ITEM_TYPES, totalBytes } from './item';

export const TIDY_LOG = 'tidy.jsonl';

export const UPSTREAM_KEYS = ['remote', 'merge', 'pushremote', 'rebase'] as const;

const resultSchema = z.object({
  id: z.string(),
  type: z.enum(ITEM_TYPES),
  name: z.string(),
  commit: z.nullable(z.string()),
  remote: z.optional(z.string()),
  /** What a local branch followed, as its `branch.<name>.*` settings. */
  upstream: z.optional(z.partialRecord(z.enum(UPSTREAM_KEYS), z.string())),
  bytes: z.number(),
  /** `started` is written before a deletion, so that a crash cannot lose the commit. */
  outcome: z.enum(['started', 'deleted', 'refused', 'restored']),
  reason: z.optional(z.string()),
});
const fixSchema = z.object({
  name: z.string(),
  outcome: z.enum(['done', 'skipped', 'failed']),
  detail: z.string(),
  /** Of the text that was written to the file `name`. */
  checksum: z.optional(z.string()),
});
const lineSchema = z.object({
  run: z.string(),
  at: isoTime,
  project: z.string(),
  stopped: z.optional(z.string()),
  fix: z.optional(fixSchema),
  result: z.optional(resultSchema),
});

/** What became of an approved item. */
export type Result = z.infer<typeof resultSchema>;
/** Something regenerated, or a command that was run. */
export type Fix = z.infer<typeof fixSchema>;
type Line = z.infer<typeof lineSchema>;

export interface PastRun {
  id: string;
  at: string;
  project: string;
  stopped: string | null;
  fixes: Fix[];
  results: (Result & { restorable: boolean })[];
  freed: number;
}

export function logRun(pantry: Pantry, line: Omit<Line, 'at'>): void {
  appendLines(homePath(pantry, TIDY_LOG), [{ v: FORMAT_VERSION, at: iso(pantry.now()), ...line }]);
}

/** Refuses to go on with a log that a newer release has written to. */
export function requireOwnLog({ home }: Pantry): void {
  const file = path.join(home, TIDY_LOG);
  if (readLines(file, lineSchema).newer) throw newerVersion(file, `over ${FORMAT_VERSION}`);
}

function isRestorable({ type, outcome }: Result): boolean {
  return (type === 'branch' || type === 'remote-branch') && (outcome === 'deleted' || outcome === 'started');
}

/** The latest runs, and every older one that has a branch to restore. */
export function runsToShow(runs: readonly PastRun[], latest: number): PastRun[] {
  return runs.filter(({ results }, index) => index < latest || results.some(({ restorable }) => restorable));
}

/** Every run that did more than list, newest first. An excluded project's are left out. */
export function readHistory(pantry: Pantry): { runs: PastRun[]; problems: Problem[] } {
  const { lines, problems } = readLines(path.join(pantry.home, TIDY_LOG), lineSchema);
  const runs = new Map<string, PastRun>();
  for (const { run: id, at, project, stopped, fix, result } of lines) {
    if (isMarked(pantry, project, 'excluded')) continue;
    const run = runs.get(id) ?? { id, at, project, stopped: stopped ?? null, fixes: [], results: [], freed: 0 };
    runs.set(id, run);
    if (fix) run.fixes.push(fix);
    if (!result) continue;
    const earlier = run.results.findIndex((each) => each.id === result.id);
    run.results[earlier < 0 ? run.results.length : earlier] = { ...result, restorable: isRestorable(result) };
    run.freed = totalBytes(run.results);
  }
  return { runs: [...runs.values()].reverse(), problems };
}
