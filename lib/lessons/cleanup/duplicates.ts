import { editLesson, writeEdits } from '../edit';
import { addToList } from '../front-matter-lists';
import { type Lesson, TRIGGER_LISTS } from '../lesson';
import { countShared, isNegated, stemsOf } from '../words';
import { advice, archive, type Chore, isOwnedBy, type Site } from './item';

const SAME_WORDS = 0.8;
/** Enough, for two lessons that also share a trigger. */
const SIMILAR_WORDS = 0.6;

interface Compared {
  lesson: Lesson;
  stems: Set<string>;
}

function areDuplicates({ lesson: a, stems: aStems }: Compared, { lesson: b, stems: bStems }: Compared): boolean {
  if (a.scope !== b.scope || isNegated(a.text) !== isNegated(b.text)) return false;
  const shared = countShared(aStems, bStems);
  const likeness = shared / (aStems.size + bStems.size - shared);
  const sharesTrigger = a.triggers.some((one) =>
    b.triggers.some(({ on, match }) => on === one.on && match === one.match),
  );
  // One word apart, as in "port 3000" and "port 8080", two lessons about different things say different things.
  const isContained = shared === Math.min(aStems.size, bStems.size);
  return sharesTrigger ? likeness >= SIMILAR_WORDS : isContained && likeness >= SAME_WORDS;
}

function merge(site: Site, kept: Lesson, duplicate: Lesson): void {
  const edit = editLesson(kept, ({ frontMatter }) => {
    for (const { on, match, entry } of duplicate.triggers) {
      if (!entry) addToList(frontMatter, ['triggers', TRIGGER_LISTS[on]], [match]);
    }
    addToList(frontMatter, ['evidence'], duplicate.evidence);
    addToList(frontMatter, ['merged'], [duplicate.id, ...duplicate.merged]);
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
    return {
      ...advice('merge', `${lesson.id}:${kept.id}`, [lesson, kept], `${lesson.id} is a duplicate of ${kept.id}.`),
      action: `Give its triggers and evidence to ${kept.id}, and archive ${lesson.id}`,
      ticked: true,
      carryOut: () => merge(site, kept, lesson),
    };
  });
}
