import * as z from 'zod/mini';

/** What a pattern took, counted from the transcripts: prompts typed, commands that failed, and minutes less idle time. */
export const costSchema = z.object({ turns: z.number(), failures: z.number(), minutes: z.number() });

export type Cost = z.infer<typeof costSchema>;

/** In whole numbers. A part may be a fraction: a request's share of a prompt that held several. */
export function totalCost(parts: readonly (Cost | undefined)[]): Cost {
  const total = (key: keyof Cost) => Math.round(parts.reduce((sum, part) => sum + (part?.[key] ?? 0), 0));
  return { turns: total('turns'), failures: total('failures'), minutes: total('minutes') };
}
