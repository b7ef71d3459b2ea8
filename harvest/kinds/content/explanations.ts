import { and, eq, sql } from 'drizzle-orm';
import { prompts } from '@/db/schema';
import type { Detector, Draft, History, Pattern } from '@/harvest/detector';
import { clausesOf } from '@/harvest/language/clauses';
import { ownProse } from '@/harvest/language/prose';
import { splitSentences } from '@/harvest/language/split';
import { analyseSessions } from '@/harvest/session-cache';
import { groupBy, uniqueBy } from '@/lib/collections/collections';
import { shareHeld, stemmedWords, stemsOf } from '@/lib/wording/stems';
import { docsOf } from './docs';

/** In UTF-8 bytes, which even out scripts that say more in a character. */
const AT_LENGTH = 240;
const RECENT_SESSIONS = 300;
const MIN_SHARED_STEMS = 7;
const SAME_TOPIC = 0.35;
const COVERED_BY_NOTE = 0.7;
const TOPIC_WORDS = 3;
const OUTLINE_POINTS = 6;

interface Explanation {
  id: string;
  harness: string;
  session: string;
  at: number;
  prose: string;
  stems: Set<string>;
}

type LongPrompt = Pick<typeof prompts.$inferSelect, 'id' | 'harness' | 'at' | 'text'>;

/** Mostly statements about how things are. A long list of requests is a specification. */
function explains(text: string): boolean {
  const moods = clausesOf(text).map(({ mood }) => mood);
  const statements = moods.filter((mood) => mood === 'statement').length;
  return statements >= 2 && statements >= moods.length * 0.6;
}

function explanationsIn(session: string, prompts: readonly LongPrompt[]): Omit<Explanation, 'stems'>[] {
  return prompts.flatMap(({ id, harness, at, text }) => {
    const prose = ownProse(text);
    // Beside a paste, it cannot be told which of the words are the owner's.
    const isOwn = prose.length >= text.length * 0.8 && Buffer.byteLength(prose) >= AT_LENGTH;
    return isOwn && explains(text) ? { id, harness, session, at, prose } : [];
  });
}

/** Explanations are compared in pairs, so only recent sessions are looked at. */
function recentExplanations(history: History): Explanation[] {
  const recent = new Set(
    [...history.sessions.values()]
      .sort((a, b) => b.lastAt - a.lastAt)
      .slice(0, RECENT_SESSIONS)
      .map(({ id }) => id),
  );
  const { id, harness, at, text, session, form } = prompts;
  const isLong = sql`octet_length(${text}) >= ${AT_LENGTH}`;
  const longPrompts = history.db
    .select({ id, harness, at, text })
    .from(prompts)
    .where(and(eq(session, sql.placeholder('id')), eq(form, 'prompt'), isLong))
    .prepare();
  const analyse = (sessionId: string) => explanationsIn(sessionId, longPrompts.all({ id: sessionId }));
  const found = [...analyseSessions(history, { name: 'explanations', analyse, only: recent }).values()].flat();
  return found
    .sort((a, b) => a.at - b.at)
    .map((explanation) => ({ ...explanation, stems: stemsOf(explanation.prose) }));
}

function isSameTopic(a: Explanation, b: Explanation): boolean {
  let shared = 0;
  for (const stem of a.stems) if (b.stems.has(stem)) shared++;
  return shared >= MIN_SHARED_STEMS && shared >= SAME_TOPIC * Math.sqrt(a.stems.size * b.stems.size);
}

/** Each must be close to most of its group, so that topics do not chain. */
function groupByTopic(explanations: readonly Explanation[]): Explanation[][] {
  const groups: Explanation[][] = [];
  for (const explanation of explanations) {
    const fits = (group: Explanation[]) => {
      const founders = group.slice(0, 5);
      return founders.filter((member) => isSameTopic(member, explanation)).length * 2 > founders.length;
    };
    const group = groups.find(fits);
    if (group) group.push(explanation);
    else groups.push([explanation]);
  }
  return groups;
}

/** The stems that most of the explanations share, and the commonest words among them. */
function topicOf(group: readonly Explanation[]): { stems: Set<string>; name: string } {
  const isShared = (stem: string) => group.filter(({ stems }) => stems.has(stem)).length * 2 > group.length;
  const uses = [
    ...groupBy(
      group.flatMap(({ prose }) => stemmedWords(prose)),
      ({ stem }) => stem,
    ),
  ].filter(([stem]) => isShared(stem));
  const commonest = new Set(uses.toSorted(([, a], [, b]) => b.length - a.length).slice(0, TOPIC_WORDS));
  const words = uses.filter((use) => commonest.has(use)).map(([, [first]]) => first?.word);
  return { stems: new Set(uses.map(([stem]) => stem)), name: words.join(', ') };
}

/** Its sentences, those most on the topic first. */
function keySentences({ prose }: Explanation, topic: ReadonlySet<string>): string[] {
  const scored = splitSentences(prose).map(({ text }) => ({ text, share: shareHeld(topic, stemsOf(text)) }));
  return scored
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .map(({ text }) => text);
}

function draftNote({ pantry }: History, group: readonly Explanation[], project: string | null): Draft | null {
  const { stems, name } = topicOf(group);
  const sections = (project === null ? [] : (docsOf(pantry, project) ?? [])).flatMap(({ text }) =>
    text.split(/^#{1,2} /m),
  );
  if (sections.some((section) => shareHeld(stems, stemsOf(section)) >= COVERED_BY_NOTE)) return null;
  const fullest = group.reduce((a, b) => (shareHeld(stems, b.stems) > shareHeld(stems, a.stems) ? b : a));
  const outline = keySentences(fullest, stems)
    .slice(0, OUTLINE_POINTS)
    .sort((a, b) => fullest.prose.indexOf(a) - fullest.prose.indexOf(b));
  return {
    title: `Write a note on: ${name}`,
    gist: 'Write down something that you keep explaining',
    why: `Each session explains this at length, with ${stems.size} key words in common, and no note covers them.`,
    weight: 1.2,
    change: { type: 'note', topic: name, outline },
  };
}

function toPattern(history: History, group: Explanation[]): Pattern {
  const { stems, name } = topicOf(group);
  return {
    occurrences: group.map((explanation) => {
      const { id, harness, session, at } = explanation;
      return {
        source: `explained ${id}`,
        harness,
        session,
        at,
        pattern: `Explained at length: ${name}`,
        quote: keySentences(explanation, stems)[0] ?? name,
      };
    }),
    draft(allowed, project) {
      const sources = new Set(allowed.map(({ source }) => source));
      return draftNote(
        history,
        group.filter(({ id }) => sources.has(`explained ${id}`)),
        project,
      );
    },
  };
}

/** A topic that the owner explains at length in session after session. */
export const detectExplanations: Detector = (history) =>
  groupByTopic(recentExplanations(history))
    .filter((group) => uniqueBy(group, ({ session }) => session).length > 1)
    .map((group) => toPattern(history, group));
