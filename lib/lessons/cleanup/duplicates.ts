import { groupBy } from '@/lib/base/collections';
import { type MarkdownFile, readFields, setFields } from '@/lib/base/files/front-matter';
import { archiveLesson } from '../files/archive';
import { editLesson, writeEdits } from '../files/edit';
import { addToList } from '../files/front-matter-lists';
import { type Counters, type Lesson, titleOf, triggerKey } from '../files/lesson';
import { countersSchema } from '../files/lesson-file';
import { changeTrigger } from '../files/trigger-history';
import { countedByHand } from '../judge/score';
import { alikePairs } from './alike';
import { advice, type Chore, isOwnedBy, type Site } from './item';

/** A lesson's words in their order, whatever the spacing, the case and the stops. Code and flags count to the letter. */
function wordingOf({ text }: Lesson): string {
  const words = (text.replace(/[‘’]/g, "'").match(/(`+)[^`]+\1|\S+/g) ?? []).map((word) => {
    const plain = /^(\p{L}[\p{L}']*)[.,;:!。]*$/u.exec(word)?.[1];
    return plain?.toLowerCase() ?? word;
  });
  const telling = words.filter((word) => word !== 'the' && word !== 'please');
  return telling.join(' ').replace(/^always |(?<=`) [.!]$|(?<=\w)[.!]$/g, '');
}

/** Firings in the log follow the `merged` key. Those that were counted by hand have to be carried over. */
function addCounters(markdown: MarkdownFile, more: Counters, file: string): void {
  if (more.fired === 0) return;
  const { fired, helped } = readFields(markdown, countersSchema, file);
  setFields(markdown, { fired: fired + more.fired, helped: helped + more.helped });
}

function merge(site: Site, kept: Lesson, duplicate: Lesson): void {
  const edit = editLesson(kept, (markdown) => {
    const { frontMatter } = markdown;
    const dropped = [...kept.triggers, ...duplicate.triggers].filter((one) => site.dropped.has(one)).map(triggerKey);
    for (const trigger of duplicate.triggers.filter(({ entry }) => !entry)) {
      changeTrigger(
        frontMatter,
        dropped.includes(triggerKey(trigger)) ? 'dropped' : 'added',
        trigger,
        site.pantry.now(),
      );
    }
    addToList(frontMatter, ['evidence'], duplicate.evidence);
    addToList(frontMatter, ['merged'], [duplicate.id, ...duplicate.merged]);
    addCounters(markdown, countedByHand(duplicate), kept.file);
  });
  writeEdits([edit]);
  archiveLesson(site.pantry, duplicate);
}

const quoted = (lesson: Lesson) => `${lesson.id} ("${titleOf(lesson)}")`;

function merging(site: Site, kept: Lesson, lesson: Lesson, reason: string, ticked: boolean): Chore {
  return {
    ...advice('merge', `${lesson.id}:${kept.id}`, [lesson, kept], reason),
    action: `Give its triggers and evidence to ${kept.id}, and archive ${lesson.id}`,
    ticked,
    carryOut: () => merge(site, kept, lesson),
  };
}

/** Words cannot tell a rewording from its opposite, so the owner chooses. */
function choosing(site: Site, older: Lesson, newer: Lesson): Chore {
  const [short, long] = older.text.length < newer.text.length ? [older, newer] : [newer, older];
  if (wordingOf(long).startsWith(`${wordingOf(short)} `)) {
    return merging(site, long, short, `${quoted(short)} is how ${quoted(long)} begins, which says more.`, false);
  }
  const reason = `${quoted(older)} and ${quoted(newer)} may conflict: they are alike, and do not say the same.`;
  return {
    ...advice('conflict', `${older.id}:${newer.id}`, [older, newer], reason),
    action: `Keep the newer, ${newer.id}, and archive ${older.id}`,
    carryOut: () => archiveLesson(site.pantry, older),
  };
}

/** Of lessons that say the very same, a confirmed one is kept over a guess, and then the older. */
export function duplicateLessons(site: Site): Chore[] {
  const own = site.lessons
    .filter((lesson) => isOwnedBy(site, lesson) && !lesson.expired)
    .sort((a, b) => (a.created ?? 0) - (b.created ?? 0));
  const originals: Lesson[] = [];
  const merges = [...groupBy(own, (lesson) => `${lesson.scope} ${wordingOf(lesson)}`).values()].flatMap((same) => {
    const kept = same.find(({ status }) => status === 'confirmed') ?? same[0];
    if (!kept) return [];
    originals.push(kept);
    return same
      .filter((lesson) => lesson !== kept)
      .map((lesson) => merging(site, kept, lesson, `${quoted(lesson)} is a duplicate of ${quoted(kept)}.`, true));
  });
  return [...merges, ...alikePairs(originals).map(([older, newer]) => choosing(site, older, newer))];
}
