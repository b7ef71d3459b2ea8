import { stemmer } from 'stemmer';

const FILLER = new Set(
  'a an the to of in on at for with and or but is are be it its this that you i we when then always please again use'.split(
    ' ',
  ),
);
const NEGATION = /\b(?:not|never|no|avoid|stop)\b|n['’]t\b/i;
/** Making one takes tens of milliseconds, and most runs need none. */
let segmenter: Intl.Segmenter | undefined;

/** The stems of the words that carry a text's meaning, negation aside. */
export function stemsOf(text: string): Set<string> {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const words = [...segmenter.segment(text.toLowerCase())].filter(({ isWordLike }) => isWordLike);
  const telling = words.map(({ segment }) => segment).filter((word) => !FILLER.has(word) && !NEGATION.test(word));
  return new Set(telling.map((word) => stemmer(word)));
}

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((stem) => b.has(stem)).length;
}
