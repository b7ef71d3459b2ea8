import * as z from 'zod/mini';
import { counted } from '@/lib/base/wording/counts';

/** What a pattern took, counted from the transcripts: prompts typed, commands that failed, and minutes less idle time. */
export const costSchema = z.object({ turns: z.number(), failures: z.number(), minutes: z.number() });

export type Cost = z.infer<typeof costSchema>;

/** In whole numbers. A part may be a fraction: a request's share of a prompt that held several. */
export function totalCost(parts: readonly (Cost | undefined)[]): Cost {
  const total = (key: keyof Cost) => Math.round(parts.reduce((sum, part) => sum + (part?.[key] ?? 0), 0));
  return { turns: total('turns'), failures: total('failures'), minutes: total('minutes') };
}

/** A typed turn needs the owner, so it is worth several of the agent's minutes or failed commands. */
const WORTH = { turns: 1, failures: 0.5, minutes: 0.2 };
const COSTLIEST_NAMED = 3;
const MINUTES_TOLD_IN_HOURS = 120;

interface Costed {
  cost: Cost;
  sessions: number;
}

/** One figure to compare patterns by: what they cost, or their sessions where nothing was counted. */
export function spentOn({ cost, sessions }: Costed): number {
  return cost.turns * WORTH.turns + cost.failures * WORTH.failures + cost.minutes * WORTH.minutes || sessions;
}

export function costliest<T extends Costed>(patterns: readonly T[]): T[] {
  return patterns.toSorted((a, b) => spentOn(b) - spentOn(a)).slice(0, COSTLIEST_NAMED);
}

/** "failed in 63 sessions, about 40 minutes". */
export function costInWords({ cost: { turns, failures, minutes }, sessions }: Costed): string {
  const [verb, times] = turns > 0 ? ['typed', turns] : failures > 0 ? ['failed', failures] : ['seen', 0];
  const time = minutes < MINUTES_TOLD_IN_HOURS ? counted(minutes, 'minute') : counted(Math.round(minutes / 60), 'hour');
  const often = `${verb} ${times > sessions ? `${counted(times, 'time')} ` : ''}in ${counted(sessions, 'session')}`;
  return minutes > 0 ? `${often}, about ${time}` : often;
}
