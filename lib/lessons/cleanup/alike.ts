import { append } from '@/lib/base/collections';
import { type Lesson, triggerKey } from '../files/lesson';
import { countShared, stemsOf } from '../judge/words';

const SIMILAR_WORDS = 0.6;
const FEWEST_CONTAINED = 3;
/** Each lesson meets only a few others, those that share its rarest words, which keeps the search linear. */
const RAREST_WORDS = 4;
const MET_PER_WORD = 8;

interface Compared {
  lesson: Lesson;
  stems: Set<string>;
}

const hasOwnNumber = (own: Set<string>, other: Set<string>) =>
  [...own].some((stem) => /\d/.test(stem) && !other.has(stem));

function areAlike({ lesson: a, stems: aStems }: Compared, { lesson: b, stems: bStems }: Compared): boolean {
  if (a.scope !== b.scope) return false;
  const shared = countShared(aStems, bStems);
  const isContained = shared >= FEWEST_CONTAINED && shared === Math.min(aStems.size, bStems.size);
  if (!isContained && !(shared / (aStems.size + bStems.size - shared) >= SIMILAR_WORDS)) return false;
  if (!hasOwnNumber(aStems, bStems) || !hasOwnNumber(bStems, aStems)) return true;
  // Other numbers mean other things, such as two error codes, unless both lessons are told at the same moment.
  return a.triggers.some((one) => b.triggers.some((other) => triggerKey(one) === triggerKey(other)));
}

/** Each lesson that has mostly the words of an earlier one, with that one. They may well say the opposite. */
export function alikePairs(lessons: readonly Lesson[]): [earlier: Lesson, later: Lesson][] {
  const all = lessons.map((lesson) => ({ lesson, stems: stemsOf(lesson.text) }));
  const holders = new Map<string, Compared[]>();
  return all.flatMap((later): [Lesson, Lesson][] => {
    const earlier = [...later.stems]
      .map((stem) => holders.get(stem))
      .filter((list) => list !== undefined)
      .sort((a, b) => a.length - b.length)
      .slice(0, RAREST_WORDS)
      .flatMap((list) => list.slice(-MET_PER_WORD))
      .find((other) => areAlike(other, later));
    for (const stem of later.stems) append(holders, stem, later);
    return earlier ? [[earlier.lesson, later.lesson]] : [];
  });
}
