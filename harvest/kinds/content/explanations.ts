import type { Draft, Pattern } from '@/harvest/drafting/pattern';
import { splitSentences } from '@/harvest/text/split';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { shareHeld, stemmedWords, stemsOf } from '@/lib/base/wording/stems';
import type { Detector, History } from '../detector';
import { docsOf } from './docs';
import type { Explained } from './explanations-in';
import { explanationsAnalysis } from './explanations-in';

const RECENT_SESSIONS = 300;
const MIN_SHARED_STEMS = 7;
const SAME_TOPIC = 0.35;
const COVERED_BY_NOTE = 0.7;
const TOPIC_WORDS = 3;
const OUTLINE_POINTS = 6;

interface Explanation extends Explained {
  stems: Set<string>;
}

/** Explanations are compared in pairs, so only recent sessions are looked at. */
async function recentExplanations(history: History): Promise<Explanation[]> {
  const recent = new Set(
    [...history.sessions.values()]
      .sort((a, b) => b.lastAt - a.lastAt)
      .slice(0, RECENT_SESSIONS)
      .map(({ id }) => id),
  );
  return (await history.findings(explanationsAnalysis))
    .flatMap(({ session, found }) => (recent.has(session) ? found : []))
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
export const detectExplanations: Detector = async (history) =>
  groupByTopic(await recentExplanations(history))
    .filter((group) => uniqueBy(group, ({ session }) => session).length > 1)
    .map((group) => toPattern(history, group));
