import { and, count, desc, eq, gte, lt } from 'drizzle-orm';
import { prompts } from '@/db/schema';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { visibleSessions } from './visible';

export interface Turn {
  id: string;
  at: string;
  text: string;
  form: 'prompt' | 'feedback' | 'command';
  /** Whether this is the turn that was typed at the time asked for. */
  isMatch: boolean;
}

/** What the owner typed around a time in a session, in order: up to `reach` turns on each side. */
export function turnsAround(
  pantry: Pantry,
  { harness, session, at }: { harness: string; session: string; at: number | string },
  reach = 2,
): Turn[] {
  if (!visibleSessions(pantry, { harness }).some(({ id }) => id === session)) return [];
  const time = new Date(at).getTime();
  const inSession = and(eq(prompts.session, session), eq(prompts.harness, harness));
  const turns = () => openIndex(pantry).select().from(prompts);
  const earlier = turns()
    .where(and(inSession, lt(prompts.at, time)))
    .orderBy(desc(prompts.at), desc(prompts.seq));
  const later = turns()
    .where(and(inSession, gte(prompts.at, time)))
    .orderBy(prompts.at, prompts.seq);
  const following = later.limit(reach + 1).all();
  const shown = following[0]?.at === time ? following : following.slice(0, reach);
  return [...earlier.limit(reach).all().reverse(), ...shown].map(({ id, at, text, form }) => ({
    id,
    at: iso(at),
    text,
    form,
    isMatch: at === time,
  }));
}

/** How many turns of its session come before a time. */
export function turnsBefore(
  pantry: Pantry,
  { harness, session, at }: { harness: string; session: string; at: string },
): number {
  const earlier = and(eq(prompts.session, session), eq(prompts.harness, harness), lt(prompts.at, Date.parse(at)));
  return openIndex(pantry).select({ turns: count() }).from(prompts).where(earlier).get()?.turns ?? 0;
}
