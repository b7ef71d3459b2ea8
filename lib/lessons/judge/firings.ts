// The log of firings, and of what came of each. It is append-only, and merges as a union.
import * as z from 'zod/mini';
import { uniqueBy } from '@/lib/base/collections';
import { stableId } from '@/lib/base/files/ids';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { recordAt, recordsOfProject } from '@/lib/core/record/record';
import type { TriggerOn } from '../files/lesson';
import type { Reader } from '../files/reader';
import { firingsFile } from '../fire/fire';

export const FIRING_RESULTS = ['helped', 'not-helped', 'cannot-tell'] as const;
export type FiringResult = (typeof FIRING_RESULTS)[number];

export interface Judgement {
  outcome: FiringResult;
  reason: string;
}

const common = { id: z.string(), at: isoTime, owner: z.string() };
const lineSchema = z.discriminatedUnion('event', [
  z.object({
    ...common,
    event: z.literal('fired'),
    lesson: z.string(),
    session: z.string(),
    harness: z.string(),
    on: z.enum(['error', 'command', 'file', 'topic']),
    trigger: z.string(),
  }),
  z.object({
    ...common,
    event: z.literal('judged'),
    firing: z.string(),
    by: z.enum(['harvest', 'owner']),
    outcome: z.enum(FIRING_RESULTS),
    reason: z.string(),
    /** Orders one firing's judgements, where clocks may disagree. */
    seq: z.number(),
  }),
]);

/** One lesson handed to one session, with the judgement that stands. */
export interface Firing extends Judgement {
  id: string;
  lesson: string;
  session: string;
  harness: string;
  /** Epoch milliseconds. */
  at: number;
  on: TriggerOn;
  /** The `triggerKey` of the trigger that matched. */
  trigger: string;
  /** A teammate's firing is in the log too, and enters no score. */
  isOwn: boolean;
  /** `null` until its session's transcript has been read. */
  judgedBy: 'harvest' | 'owner' | null;
  seq: number;
}

const NOT_JUDGED = {
  outcome: 'cannot-tell',
  reason: 'Its transcript has not been read yet.',
  by: null,
  seq: 0,
} as const;

/** The ids under which the owner writes. In a sandbox, only the one that `init` left in the project can be had. */
function ownIdsOf(pantry: Pantry, location: Location): string[] {
  const connected = readConnection(location)?.owner;
  try {
    return [...identityOf(pantry).ownIds, ...(connected ? [connected] : [])];
  } catch (error) {
    if (connected) return [connected];
    throw error;
  }
}

export function firingsFiles(pantry: Pantry, project: string): string[] {
  return recordsOfProject(pantry, project).map(firingsFile);
}

/** A project's firings from all its checkouts, oldest first. `null` if a log could not be read. */
export function readFirings(pantry: Pantry, location: Location, reader: Reader): Firing[] | null {
  const logs = firingsFiles(pantry, location.project).map((file) =>
    reader.attempt(file, () => readLines(file, lineSchema)),
  );
  reader.problems.push(...logs.flatMap((log) => log?.problems ?? []));
  if (logs.some((log) => log === null || log.newer)) return null;
  const lines = uniqueBy(
    logs.flatMap((log) => log?.lines ?? []),
    ({ id }) => id,
  );
  if (lines.length === 0) return [];

  const ownIds = ownIdsOf(pantry, location);
  const judged = lines.filter((line) => line.event === 'judged');
  // The owner's word stands over the harvest's, and a later one over an earlier.
  judged.sort((a, b) => Number(a.by === 'owner') - Number(b.by === 'owner') || a.seq - b.seq);
  const latest = new Map(judged.map((line) => [line.firing, line]));
  return lines
    .filter((line) => line.event === 'fired')
    .map(({ event: _, owner, at, ...firing }) => {
      const { outcome, reason, by, seq } = latest.get(firing.id) ?? NOT_JUDGED;
      return { ...firing, at: Date.parse(at), isOwn: ownIds.includes(owner), outcome, reason, judgedBy: by, seq };
    })
    .sort((a, b) => a.at - b.at);
}

export function appendJudgements(
  pantry: Pantry,
  location: Location,
  by: 'harvest' | 'owner',
  judgements: readonly (Judgement & { firing: Firing })[],
): void {
  if (judgements.length === 0) return;
  const shared = { at: iso(pantry.now()), event: 'judged', owner: ownIdsOf(pantry, location)[0], by };
  const lines = judgements.map(({ firing, outcome, reason }) => {
    const seq = firing.seq + 1;
    const id = stableId(firing.id, by, seq, outcome);
    return { v: FORMAT_VERSION, id, ...shared, firing: firing.id, outcome, reason, seq };
  });
  appendLines(firingsFile(recordAt(pantry, location)), lines);
}
