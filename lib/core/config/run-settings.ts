import * as z from 'zod/mini';

const amount = (fallback: number) => z._default(z.number().check(z.minimum(0)), fallback);
const minutes = (fallback: number) => z._default(z.number().check(z.positive(), z.maximum(24 * 60)), fallback);

/** The `runs` key of the owner's config. No repository can set any of it. */
export const runSettingsSchema = z.object({
  /** For one call of a harness, and for one check. */
  minutes: minutes(20),
  checkMinutes: minutes(10),
  /** For one run, where the harness tells its cost. */
  costUsd: amount(5),
  /** Models by harness id, weakest first. */
  tiers: z._default(z.record(z.string(), z.array(z.string())), {}),
  /** For any 24 hours. */
  budget: z.prefault(z.object({ runs: amount(30), tokens: amount(20_000_000), costUsd: amount(20) }), {}),
  policy: z.prefault(
    z.object({
      maxLines: amount(4000),
      maxWorkflowLines: amount(40),
      /** Globs, besides those that are always the loop's. */
      loopScripts: z._default(z.array(z.string()), []),
      unattended: z._default(z.boolean(), false),
      waitHours: amount(2),
    }),
    {},
  ),
});

export type RunSettings = z.infer<typeof runSettingsSchema>;
