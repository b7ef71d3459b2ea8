import * as z from 'zod/mini';
import { isoTime } from '@/lib/base/files/schema';

export const VERDICTS = ['accepted', 'edited', 'rejected', 'ignored'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const EVENTS = [
  'shown',
  'snoozed',
  ...VERDICTS,
  'undone',
  'merged',
  'dropped',
  'set-aside',
  'applied',
  'linked',
  'tuned',
  'unlocked',
] as const;
export type OutcomeEvent = (typeof EVENTS)[number];

const strings = z._default(z.array(z.string()), []);
const text = z.optional(z.string());

export const outcomeSchema = z.object({
  v: z._default(z.number(), 1),
  id: z.string(),
  at: isoTime,
  owner: z.string(),
  /** `null` on a line about a whole kind. */
  proposal: z._default(z.nullable(z.string()), null),
  kind: z.string(),
  /** Any text: a reader skips the events that it does not know. */
  event: z.string(),
  /** The proposal's scope. */
  project: z._default(z.nullable(z.string()), null),
  projects: strings,
  harnesses: strings,
  /** How many sessions stood behind the proposal at the time. */
  sessions: z.optional(z.number()),
  /** `refine` if that wrote the draft. */
  by: text,
  reason: text,
  /** `edited`: the owner's version. */
  title: text,
  draft: text,
  /** `edited`: checksums of the hand edits that the plan file had then. */
  replaces: z.optional(z.object({ title: text, draft: text })),
  /** `snoozed`. */
  until: z.optional(isoTime),
  /** `undone`: the id of the line that no longer holds. */
  undoes: text,
  /** `merged`: the surviving proposal. */
  into: text,
  /** `dropped`: the quote's signal. */
  signal: text,
  /** `linked`, `applied`: the skill's name. */
  skill: text,
  /** `tuned`. */
  tuning: z.optional(z.object({ threshold: z.number(), strict: z.boolean(), from: isoTime })),
});

/** A line of the outcome log. */
export type Outcome = z.infer<typeof outcomeSchema>;

export function isVerdict(outcome: Outcome): outcome is Outcome & { event: Verdict } {
  return VERDICTS.some((verdict) => verdict === outcome.event);
}

export function timeOf({ at }: { at: string }): number {
  return Date.parse(at);
}

/** The lines that still hold: no `undone` line, and none that one names. */
export function withoutUndone(outcomes: readonly Outcome[]): Outcome[] {
  const undone = new Set(outcomes.map(({ undoes }) => undoes));
  return outcomes.filter(({ id, event }) => event !== 'undone' && !undone.has(id));
}

/** Each proposal's current verdict: a later one replaces an earlier one. `outcomes` are oldest first. */
export function currentVerdicts(outcomes: readonly Outcome[]): (Outcome & { event: Verdict })[] {
  return [
    ...new Map(
      withoutUndone(outcomes)
        .filter(isVerdict)
        .map((line) => [line.proposal, line]),
    ).values(),
  ];
}
