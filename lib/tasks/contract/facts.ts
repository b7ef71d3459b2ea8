// What happened to a task, one fact a line, in the append-only log beside each of its plans. State is never stored.
import * as z from 'zod/mini';
import { isoTime } from '@/lib/base/files/schema';
import { contractSchema } from './contract';

export const FAILURE_CLASSES = [
  'contract',
  'discovery',
  'routing',
  'implementation',
  'verification',
  'regression',
  'review',
  'capability',
  'authority',
  'environment',
  'external service',
  'stale state',
] as const;

export type FailureClass = (typeof FAILURE_CLASSES)[number];

const maybeText = z.nullable(z.string());
const texts = z.array(z.string());

const common = {
  id: z.string(),
  /** Orders facts across logs, where the clocks may disagree or stand still. */
  seq: z.number(),
  at: isoTime,
  task: z.string(),
  session: z.string(),
  /** Only after `init`, when the record may be shared with teammates. */
  owner: z.optional(z.string()),
};

/** The checkout at one moment. `tree` is the fingerprint of its files. */
const place = { branch: maybeText, commit: maybeText, tree: z.string() };

export const checkResultSchema = z.object({
  /** Names the command as it was run; `command` is redacted. */
  key: z.string(),
  command: z.string(),
  exitCode: z.nullable(z.number()),
  timedOut: z.boolean(),
  ms: z.number(),
  tail: z.string(),
});

export const factSchema = z.discriminatedUnion('event', [
  z.object({
    ...common,
    ...place,
    event: z.literal('start'),
    contract: contractSchema,
    /** Whether the owner spoke between the gate's question and this answer. `null` if the gate never asked. */
    agreement: z.nullable(z.enum(['agreed', 'self-set'])),
    /** A hash of each file that was uncommitted already, and so is not this task's work. `null` if too many. */
    dirty: z.nullable(texts),
  }),
  z.object({ ...common, event: z.literal('resume'), from: z.string() }),
  z.object({ ...common, event: z.literal('checking'), until: isoTime }),
  z.object({
    ...common,
    ...place,
    event: z.literal('receipt'),
    contract: contractSchema,
    contractId: z.string(),
    hypothesis: maybeText,
    results: z.array(checkResultSchema),
    /** What the task had changed by then (`null` if unknown), and what changed while its checks ran. */
    changed: z.nullable(texts),
    changedMeanwhile: texts,
  }),
  z.object({
    ...common,
    ...place,
    event: z.literal('handoff'),
    contractId: z.string(),
    next: z.string(),
    tried: texts,
    confirmed: texts,
    guesses: texts,
  }),
  z.object({ ...common, event: z.literal('block'), class: z.enum(FAILURE_CLASSES), evidence: z.string() }),
  z.object({ ...common, event: z.literal('reopen'), reason: maybeText }),
  z.object({ ...common, event: z.literal('accept'), keys: texts }),
  z.object({
    ...common,
    event: z.literal('review'),
    by: z.string(),
    independent: z.boolean(),
    tree: z.string(),
    findings: texts,
  }),
  z.object({
    ...common,
    event: z.literal('close'),
    delivery: z.enum(['met', 'missed', 'not verified']),
    reason: z.string(),
    outsideScope: texts,
    /** What was judged: the contract, and the work up to this time. */
    contractId: z.string(),
    through: isoTime,
    model: maybeText,
  }),
]);

export type Fact = z.infer<typeof factSchema>;
export type FactOf<Event extends Fact['event']> = Extract<Fact, { event: Event }>;
export type Receipt = FactOf<'receipt'>;
export type CheckResult = z.infer<typeof checkResultSchema>;
export type Agreement = FactOf<'start'>['agreement'];
export type Delivery = FactOf<'close'>['delivery'];

/** A fact as a verb states it. Writing it adds the rest. */
export type NewFact = { [Event in Fact['event']]: Omit<FactOf<Event>, keyof typeof common> }[Fact['event']];

export function factsOf<Event extends Fact['event']>(facts: readonly Fact[], event: Event): FactOf<Event>[] {
  return facts.filter((fact): fact is FactOf<Event> => fact.event === event);
}

/** A review and the owner's rulings are about the work, and add nothing to it. */
export function isRemark({ event }: Fact): boolean {
  return event === 'review' || event === 'reopen' || event === 'accept';
}

/** The harvest's judgement, unless the task has been worked on since. */
export function closeIn(facts: readonly Fact[]): FactOf<'close'> | null {
  const last = facts.findLast((fact) => !isRemark(fact));
  return last?.event === 'close' ? last : null;
}

export function logBeside(plan: string): string {
  return plan.replace(/\.md$/, '.jsonl');
}
