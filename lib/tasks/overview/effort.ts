import { inArray } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { prompts } from '@/db/schema';
import { isDuring, type Stint } from '../state/activity';

const WORDS_PER_MINUTE = 40;
const MAX_TYPING_MINUTES = 5;
const READING_MINUTES = 1;

export const HOW_MINUTES_ARE_ESTIMATED = `Minutes are estimated: each turn counts ${READING_MINUTES} minute for reading the reply, plus its words typed at ${WORDS_PER_MINUTE} a minute (at most ${MAX_TYPING_MINUTES} minutes, since a long one was pasted). Waiting is not counted.`;

/** What a task cost the owner. */
export interface Effort {
  turns: number;
  minutes: number;
}

function minutesFor(text: string): number {
  const words = text.match(/\S+/g)?.length ?? 0;
  return READING_MINUTES + Math.min(words / WORDS_PER_MINUTE, MAX_TYPING_MINUTES);
}

/** `null` if no transcript of the task has been read. Nobody types in a scripted run. */
export function effortOf(db: Db, stints: readonly Stint[]): Effort | null {
  if (stints.every(({ indexed }) => indexed === undefined)) return null;
  const attended = new Map(stints.filter(({ indexed }) => !indexed?.scripted).map((stint) => [stint.session, stint]));
  const turns = db
    .select({ session: prompts.session, at: prompts.at, text: prompts.text })
    .from(prompts)
    .where(inArray(prompts.session, [...attended.keys()]))
    .all()
    .filter(({ session, at }) => {
      const stint = attended.get(session);
      return stint !== undefined && isDuring(stint, at);
    });
  return { turns: turns.length, minutes: turns.reduce((sum, { text }) => sum + minutesFor(text), 0) };
}
