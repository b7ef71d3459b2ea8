import * as z from 'zod/mini';
import { mapTexts } from '@/lib/base/files/map-texts';
import { isoTime } from '@/lib/base/files/schema';
import type { Usage } from '@/lib/harness/headless';
import { contractSchema } from '@/lib/tasks/contract/contract';
import { checkResultSchema } from '@/lib/tasks/contract/facts';

export const MAX_ATTEMPTS = 3;

const maybeText = z.nullable(z.string());
const texts = z.array(z.string());
const maybeTexts = z.optional(texts);

export const lessonSchema = z.object({
  text: z.string(),
  triggers: z.object({ errors: maybeTexts, files: maybeTexts, commands: maybeTexts, topics: maybeTexts }),
});

export const spentSchema = z.object({ tokens: z.number(), costUsd: z.nullable(z.number()) });

const verdictSchema = z.object({
  /** The only commit that it speaks for. */
  commit: z.string(),
  at: isoTime,
  harness: z.string(),
  /** By another harness than the one that made the change. */
  independent: z.boolean(),
  blockers: texts,
  notes: texts,
});

const failureSchema = z.object({
  kind: z.enum(['harness', 'no-change', 'scope', 'changed-check', 'check', 'blocker']),
  message: z.string(),
});

const attemptSchema = z.object({
  at: isoTime,
  model: maybeText,
  commit: z.string(),
  /** The agent's own words, which decide nothing. */
  summary: z.string(),
  question: maybeText,
  lessons: z.array(lessonSchema),
  /** The receipts, for `commit`. `null` until the checks have run. */
  results: z.nullable(z.array(checkResultSchema)),
  verdict: z.nullable(verdictSchema),
  failure: z.nullable(failureSchema),
});

export const runSchema = z.object({
  id: z.string(),
  /** Its place among the project's runs, where the clock may stand still. */
  seq: z.number(),
  project: z.string(),
  item: z.string(),
  proposal: maybeText,
  /** A `stopped` run goes on from where it was. */
  status: z.enum(['running', 'stopped', 'review', 'blocked', 'landed', 'discarded']),
  /** Why it is stopped or blocked. */
  reason: maybeText,
  question: maybeText,
  /** Redacted. `contractId` names it as it was approved. */
  contract: contractSchema,
  contractId: z.string(),
  harness: z.string(),
  branch: z.string(),
  worktree: z.string(),
  base: z.object({ branch: z.string(), commit: z.string() }),
  startedAt: isoTime,
  /** When its present lease began. */
  leasedAt: isoTime,
  attempts: z.array(attemptSchema),
  /** `costUsd` leaves out the calls whose harness does not tell it, and is `null` if none did. */
  spent: spentSchema,
  /** Some call did not tell its cost. */
  isCostPartial: z.optional(z.boolean()),
  /** The address of one that was opened for it. It stays in `review` until that is merged. */
  pullRequest: z.optional(z.string()),
  landing: z.nullable(z.object({ at: isoTime, commit: z.string(), pullRequest: maybeText, unattended: z.boolean() })),
});

export type Run = z.infer<typeof runSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Failure = z.infer<typeof failureSchema>;
export type Verdict = z.infer<typeof verdictSchema>;

export function isOver({ status }: Pick<Run, 'status'>): boolean {
  return status === 'landed' || status === 'discarded';
}

const WORDS = /^(reason|question|summary|message|command|tail|blockers|notes|text|errors|files|commands|topics)$/;

/** Changes what a person, an agent or a check said in a run, and none of its ids and folders. */
export function mapWords(run: Run, change: (text: string) => string): Run {
  const changed = mapTexts(run, (text, key) => (WORDS.test(key) ? change(text) : text));
  return { ...changed, contract: mapTexts(run.contract, (text) => change(text)) };
}

export function plusUsage({ tokens, costUsd }: Run['spent'], usage: Usage | null): Run['spent'] {
  if (!usage) return { tokens, costUsd };
  return {
    tokens: tokens + usage.inputTokens + usage.outputTokens,
    costUsd: usage.costUsd === null ? costUsd : (costUsd ?? 0) + usage.costUsd,
  };
}
