// One sighting as Write sees it: what the owner typed, what the agent did, and what the owner said next.
import { prepared } from '@/db/prepared';
import { uniqueBy } from '@/lib/base/collections';
import { isLookingAround } from '@/lib/base/shell/steps';
import { utcDate } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import type { AgentEvent } from '@/lib/history/episodes/episode';
import { readEpisode } from '@/lib/history/episodes/read';
import { portablePath } from '@/lib/signals/proposals/targets';
import type { Saying } from './known';
import { type Material, ownWords, redacted, shortened } from './material';

const MOST_EVENTS = 18;
const MOST_EDITS = 5;
const EVENTS_BEFORE = 3;
/** In letters: what a prompt with one request has around it. */
const SLACK = 30;
const LENGTHS = { said: 600, next: 240, command: 240, detail: 200 };

const LAST_PROMPT = 'select max(at) from prompts where session = :session and harness = :harness and at <= :at';
const NEXT_WORDS = `
  select text from prompts
  where session = :session and harness = :harness and at > :at and at <= :until and form != 'command' order by at limit 1`;

export interface ShownEpisode {
  day: string;
  lines: string[];
  said: string[];
  commands: string[];
  errors: string[];
  /** The files that the agent changed. */
  edits: string[];
  /** The names of the skills that the agent used. */
  skills: string[];
  /** The quote's share of its prompt. Where that is small, most of the actions served other requests. */
  focus: number;
}

/** Reading the state of a repository or its host is often the job itself. Reading files never is. */
const isTelling = ({ type, subject, failed }: AgentEvent) =>
  type !== 'command' || (!failed && /^gh /.test(subject)) || !isLookingAround(subject);

function withoutRepeats(events: readonly AgentEvent[]): AgentEvent[] {
  const different = uniqueBy(events, ({ type, subject, failed }) => `${type} ${failed} ${subject}`);
  const surplus = new Set(different.filter(({ type }) => type === 'edit').slice(MOST_EDITS));
  return different.filter((event) => !surplus.has(event));
}

function lineOf({ type, subject, failed, detail, by }: AgentEvent): string {
  const what = shortened(subject.replace(/\s*\n\s*/g, ' ⏎ '), LENGTHS.command);
  const more = detail ? ` => ${shortened(detail, LENGTHS.detail)}` : '';
  switch (type) {
    case 'command':
      return failed ? `FAILED: ${what}${more}` : `ran: ${what}`;
    case 'edit':
      return `edited: ${what}`;
    case 'skill':
      return `${by === 'owner' ? 'owner called' : 'used'} skill: ${what}`;
    case 'denial':
      return `refused by the ${by ?? 'harness'}: ${what}`;
    case 'interrupt':
      return 'stopped by the owner';
  }
}

/** `isCorrection` adds what the agent had done just before. */
export async function showEpisode(material: Material, saying: Saying, isCorrection: boolean): Promise<ShownEpisode> {
  const { pantry, sessions, until } = material;
  const db = openIndex(pantry);
  const { harness, session } = saying;
  const episodeAt = (at: number) => {
    const start = prepared<number | null>(db, LAST_PROMPT).pluck().get({ harness, session, at });
    return typeof start === 'number' ? readEpisode(db, { harness, session, at: start }) : null;
  };
  const episode = episodeAt(saying.at);
  const isTyped = episode?.prompt.at === saying.at;
  const all = (episode?.events ?? []).filter(({ at }) => at <= until);
  const earlier = isTyped ? (episodeAt(saying.at - 1)?.events ?? []) : all.filter(({ at }) => at < saying.at);
  const before = isCorrection ? earlier.filter(isTelling).slice(-EVENTS_BEFORE) : [];
  const since = withoutRepeats(all.filter((event) => event.at >= saying.at && isTelling(event)));
  // A job's last commands finish it. After a failure, it is the next ones that matter.
  const tail = isTyped && since.length > MOST_EVENTS ? MOST_EVENTS / 2 : 0;
  const after = [...since.slice(0, MOST_EVENTS - tail), ...since.slice(since.length - tail)];

  const { project, checkout } = sessions.get(session) ?? {};
  // The index has the owner's home as `~`.
  const asStored = (folder: string) => portablePath(pantry, null, folder);
  const relative = (text: string) => {
    if (!project) return text;
    const rest = withRelativePaths(text, { project, checkout: checkout ?? project });
    return withRelativePaths(rest, { project: asStored(project), checkout: asStored(checkout ?? project) });
  };
  const nextWords = prepared<string>(db, NEXT_WORDS).pluck().get({ harness, session, at: saying.at, until });
  const clean = await redacted(pantry, {
    said: isTyped ? ownWords(episode.prompt.text) : '',
    next: isTyped ? ownWords(nextWords ?? '') : '',
    events: [...before, ...after].map(({ subject, detail }) => ({
      subject: relative(subject),
      detail: relative(detail ?? ''),
    })),
  });
  const events = [...before, ...after].map((event, place) => ({ ...event, ...clean.events[place] }));
  const lines = events.map((event) => `  ${lineOf(event)}`);
  if (since.length > after.length)
    lines.splice(lines.length - tail, 0, `  (${since.length - after.length} more actions)`);
  const [said, next] = [shortened(clean.said, LENGTHS.said), shortened(clean.next, LENGTHS.next)];
  lines.splice(before.length, 0, said ? `owner: ${said}` : 'seen here:');
  const ofType = (wanted: AgentEvent['type']) => events.filter(({ type }) => type === wanted);
  return {
    day: utcDate(saying.at),
    lines: next ? [...lines, `owner next: ${next}`] : lines,
    said: [said, next].filter(Boolean),
    commands: ofType('command').map(({ subject }) => subject),
    errors: ofType('command').flatMap(({ detail }) => detail || []),
    focus: Math.min(1, (saying.quote.length + SLACK) / Math.max(1, said.length)),
    edits: ofType('edit').map(({ subject }) => subject),
    skills: ofType('skill').map(({ subject }) => subject),
  };
}
