import { type MarkdownFile, readFields, setFields } from '@/lib/base/files/front-matter';
import { editLesson, writeEdits } from '../files/edit';
import { addToList } from '../files/front-matter-lists';
import { type Counters, type Lesson, TRIGGER_LISTS, titleOf } from '../files/lesson';
import { countersSchema } from '../files/lesson-file';
import { countedByHand } from '../judge/score';
import { countShared, isNegated, stemsOf } from '../judge/words';
import { advice, archive, type Chore, isOwnedBy, type Site } from './item';

const SAME_WORDS = 0.8;
/** Enough, for two lessons that also share a trigger. */
const SIMILAR_WORDS = 0.6;

interface Compared {
  lesson: Lesson;
  stems: Set<string>;
}

const hasOwnNumber = (own: Set<string>, other: Set<string>) =>
  [...own].some((stem) => /\d/.test(stem) && !other.has(stem));

function areDuplicates({ lesson: a, stems: aStems }: Compared, { lesson: b, stems: bStems }: Compared): boolean {
  if (a.scope !== b.scope || isNegated(a.text) !== isNegated(b.text)) return false;
  if (hasOwnNumber(aStems, bStems) && hasOwnNumber(bStems, aStems)) return false;
  const shared = countShared(aStems, bStems);
  const likeness = shared / (aStems.size + bStems.size - shared);
  const sharesTrigger = a.triggers.some((one) =>
    b.triggers.some(({ on, match }) => on === one.on && match === one.match),
  );
  // One word apart, as in "the web server" and "the mail server", two lessons about different things say different things.
  const isContained = shared === Math.min(aStems.size, bStems.size);
  return sharesTrigger ? likeness >= SIMILAR_WORDS : isContained && likeness >= SAME_WORDS;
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
    for (const { on, match, entry } of duplicate.triggers) {
      if (!entry) addToList(frontMatter, ['triggers', TRIGGER_LISTS[on]], [match]);
    }
    addToList(frontMatter, ['evidence'], duplicate.evidence);
    addToList(frontMatter, ['merged'], [duplicate.id, ...duplicate.merged]);
    addCounters(markdown, countedByHand(duplicate), kept.file);
  });
  writeEdits([edit]);
  archive(site, duplicate);
}

/** Of lessons that say the same, a confirmed one is kept over a guess, and then the older. */
export function duplicateLessons(site: Site): Chore[] {
  const candidates = site.lessons
    .filter((lesson) => isOwnedBy(site, lesson) && !lesson.expired)
    .sort((a, b) => Number(a.status === 'guess') - Number(b.status === 'guess'))
    .map((lesson) => ({ lesson, stems: stemsOf(lesson.text) }));
  const originals: Compared[] = [];
  return candidates.flatMap((candidate) => {
    const kept = originals.find((original) => areDuplicates(original, candidate))?.lesson;
    if (!kept) {
      originals.push(candidate);
      return [];
    }
    const { lesson } = candidate;
    const reason = `${lesson.id} ("${titleOf(lesson)}") is a duplicate of ${kept.id} ("${titleOf(kept)}").`;
    return {
      ...advice('merge', `${lesson.id}:${kept.id}`, [lesson, kept], reason),
      action: `Give its triggers and evidence to ${kept.id}, and archive ${lesson.id}`,
      ticked: true,
      carryOut: () => merge(site, kept, lesson),
    };
  });
}
