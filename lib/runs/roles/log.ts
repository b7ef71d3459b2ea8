// A project's roles: which are on, each turn that one took, and the owner's verdicts. It stays in the data folder.
import path from 'node:path';
import * as z from 'zod/mini';
import type { Problem } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { iso, MINUTE } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { registerProject } from '@/lib/core/record/record';
import { runsFolder } from '@/lib/core/record/runs';
import { ITEM_STATUSES } from '../state/backlog-file';
import { spentSchema } from '../state/run';

const LONGEST_TURN_MS = 90 * MINUTE;

const maybeText = z.optional(z.string());
const common = { at: isoTime, role: z.string() };

const moveSchema = z.object({
  id: z.string(),
  move: z.string(),
  text: z.string(),
  /** Why code did not carry it out. */
  refusal: maybeText,
  /** Whether it waits for a verdict. */
  suggests: z.optional(z.boolean()),
  /** What makes two suggestions the same one. */
  key: maybeText,
  /** The item that it moved or added, as that was then. */
  item: z.optional(
    z.object({ id: z.string(), contractId: z.string(), status: z.enum(ITEM_STATUSES), attempts: z.number() }),
  ),
  /** The item that a yes would add. */
  goal: maybeText,
});

const turnSchema = z.object({
  type: z.literal('turn'),
  ...common,
  id: z.string(),
  /** `refused`: code took nothing of the answer. `unread`: what it is to be shown could not be read. */
  outcome: z.enum(['running', 'answered', 'refused', 'failed', 'unread']),
  reason: z.nullable(z.string()),
  version: z.string(),
  promptVersion: z.string(),
  harness: z.nullable(z.string()),
  model: z.nullable(z.string()),
  /** Whether the harness is another than the authors'. Only for a role that reads what merged. */
  independent: z.nullable(z.boolean()),
  /** The landed run that it looked at. */
  landing: z.nullable(z.string()),
  /** The runs whose words it was shown, by which `forget` finds it. */
  shown: z.optional(z.array(z.string())),
  spent: spentSchema,
  moves: z.array(moveSchema),
});

const switchSchema = z.object({
  type: z.literal('switch'),
  ...common,
  on: z.boolean(),
  harness: maybeText,
  model: maybeText,
  probes: z.optional(z.array(z.string())),
});

const lineSchema = z.discriminatedUnion('type', [
  turnSchema,
  switchSchema,
  /** It was due, and had nothing to look at. */
  z.object({ type: z.literal('idle'), ...common }),
  z.object({ type: z.literal('verdict'), ...common, move: z.string(), verdict: z.enum(['accepted', 'rejected']) }),
]);

export type Move = z.infer<typeof moveSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type Settings = Pick<z.infer<typeof switchSchema>, 'harness' | 'model' | 'probes'>;
export type RoleLog = ReturnType<typeof readRoleLog>;
type Line = z.infer<typeof lineSchema>;

export const roleLogFile = (pantry: Pantry, project: string) => path.join(runsFolder(pantry, project), 'roles.jsonl');

export function logRole(pantry: Pantry, project: string, line: Line): void {
  registerProject(pantry, project);
  appendLines(roleLogFile(pantry, project), [{ v: FORMAT_VERSION, ...line }]);
}

export function switchRole(pantry: Pantry, project: string, role: string, on: boolean, settings: Settings = {}): void {
  logRole(pantry, project, { type: 'switch', at: iso(pantry.now()), role, on, ...settings });
}

export function readRoleLog(pantry: Pantry, project: string, role: string, problems: Problem[] = []) {
  const read = readLines(roleLogFile(pantry, project), lineSchema);
  problems.push(...read.problems);
  const lines = read.lines.filter((line) => line.role === role);
  // A turn is logged as it starts and again as it ends, so one that was killed still counts.
  const turns = new Map(lines.filter((line) => line.type === 'turn').map((turn) => [turn.id, turn]));
  const settled = (turn: Turn): Turn =>
    turn.outcome === 'running' && pantry.now() - Date.parse(turn.at) > LONGEST_TURN_MS
      ? { ...turn, outcome: 'failed', reason: 'Its process ended.' }
      : turn;
  const switched = lines.findLast((line) => line.type === 'switch');
  return {
    /** `null` while it is off. */
    on: switched?.on ? switched : null,
    /** Newest first. */
    turns: [...turns.values()].map(settled).reverse(),
    lastSign: lines.findLast((line) => line.type !== 'verdict'),
    verdicts: new Map(lines.filter((line) => line.type === 'verdict').map(({ move, verdict }) => [move, verdict])),
  };
}

/** Whether a model was reached. A turn that cost nothing may be taken again sooner. */
export function wasTaken({ outcome, spent }: Turn): boolean {
  return spent.tokens > 0 || (outcome !== 'failed' && outcome !== 'unread');
}
