// An episode is one typed request and what followed it until the next.
import type { events, prompts } from '@/db/schema';

/** A longer silence is someone at lunch, and counts for no more than this. */
const LONGEST_GAP_MS = 5 * 60_000;

export type Said = Pick<typeof prompts.$inferSelect, 'id' | 'harness' | 'at' | 'form' | 'text'>;

/** A command with its result, an edit, a skill that was used, a denial or an interrupt. */
export type AgentEvent = Omit<typeof events.$inferSelect, 'seq' | 'session' | 'source' | 'provenance'>;

export interface Episode<Prompt extends Said = Said> {
  prompt: Prompt;
  /** Oldest first. */
  events: AgentEvent[];
  /** The owner's next words in that session. */
  next: Prompt | null;
}

/** Cuts one session into episodes. Both lists must be in order of time. */
export function episodesIn<Prompt extends Said>(prompts: readonly Prompt[], events: readonly AgentEvent[]) {
  const episodes = prompts.map(
    (prompt, place): Episode<Prompt> => ({ prompt, events: [], next: prompts[place + 1] ?? null }),
  );
  let place = -1;
  for (const event of events) {
    while ((prompts[place + 1]?.at ?? Infinity) <= event.at) place++;
    episodes[place]?.events.push(event);
  }
  return episodes;
}

/** The minutes from the first of these times to the last, less idle time. */
export function activeMinutes(times: readonly number[]): number {
  const gaps = times.map((at, place) => Math.min(LONGEST_GAP_MS, at - (times[place - 1] ?? at)));
  return gaps.reduce((sum, gap) => sum + gap, 0) / 60_000;
}

/** From the request to the last thing that the agent did for it. */
export function minutesOf({ prompt, events }: Episode): number {
  return activeMinutes([prompt, ...events].map(({ at }) => at));
}

export function failuresIn({ events }: Episode): AgentEvent[] {
  return events.filter(({ type, failed }) => type === 'command' && failed);
}

const SAYS_WHAT_FAILED = /^(?!.*\bpass(?:ed)?\b).*(?:error|\bfail|fatal|not found|no such|denied|cannot)/im;

/** A failed command's output from where it says what went wrong: a test run starts with all that passed. */
export function troubleIn({ detail }: AgentEvent): string {
  return detail?.slice(Math.max(0, detail.search(SAYS_WHAT_FAILED))).trim() ?? '';
}
