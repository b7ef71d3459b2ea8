import { stemmer } from 'stemmer';
import { eng, spa } from 'stopword';

const STOP_WORDS = new Set([...eng, ...spa]);
/** These scripts put no space between words, or join particles to them, so they are read two characters at a time. */
const WIDE = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;

/** A text's content words, each with its stem: enough to tell whether two texts are on one subject. */
export function stemmedWords(text: string): { word: string; stem: string }[] {
  const pairs = (text.match(WIDE) ?? []).flatMap((run) =>
    Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)),
  );
  const words =
    text
      .toLowerCase()
      .replace(WIDE, ' ')
      .match(/\p{L}[\p{L}\p{N}]+/gu) ?? [];
  return [
    ...words.filter((word) => !STOP_WORDS.has(word)).map((word) => ({ word, stem: stemmer(word) })),
    ...pairs.map((word) => ({ word, stem: word })),
  ];
}

export function stemsOf(text: string): Set<string> {
  return new Set(stemmedWords(text).map(({ stem }) => stem));
}

/** The share of `wanted` that `held` has. */
export function shareHeld(wanted: ReadonlySet<string>, held: ReadonlySet<string>): number {
  return wanted.size === 0 ? 0 : [...wanted].filter((stem) => held.has(stem)).length / wanted.size;
}
