import type { Lexicon, Word } from './lexicon';

interface Piece {
  offset: number;
  text: string;
  word: Word;
}

const LONGEST_ENTRY = 10;
const GRAMMAR: Word = { role: 'link' };
const HANGUL = /^[\uac00-\ud7af]/;
const HIRAGANA = /^[\u3041-\u309f]+$/;
const KATAKANA = /^[\u30a1-\u30fc]+$/;

let segmenter: Intl.Segmenter | undefined;

function wordEnds(run: string): number[] {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ index, segment }) => index + segment.length);
}

function longestEntry(run: string, offset: number, lexicon: Lexicon, accepts: (end: number) => boolean) {
  for (let end = Math.min(run.length, offset + LONGEST_ENTRY); end > offset; end--) {
    const text = run.slice(offset, end);
    const word = lexicon.entries.get(text);
    if (word && accepts(end)) return { offset, text, word };
  }
  return undefined;
}

/** Reads the rest of a Korean word as listed pieces, or not at all. */
function listedPieces(run: string, offset: number, lexicon: Lexicon, grammarOnly: boolean): Piece[] | undefined {
  if (offset === run.length) return [];
  let rest: Piece[] | undefined;
  const piece = longestEntry(run, offset, lexicon, (end) => {
    const { role } = lexicon.entries.get(run.slice(offset, end)) ?? {};
    // A one-syllable word such as "don't" counts only on its own.
    const isSuffix =
      role === 'link' || role === 'ending' || role === 'tail' || (end - offset > 1 && role !== undefined);
    const fitsHere =
      offset === 0 ? !role || end - offset > 1 || end === run.length : isSuffix || (!grammarOnly && end - offset > 1);
    rest = fitsHere ? listedPieces(run, end, lexicon, grammarOnly) : undefined;
    return rest !== undefined;
  });
  return piece && rest && [piece, ...rest];
}

/** A Korean word is a stem followed by particles and endings. */
function splitKorean(run: string, lexicon: Lexicon): Piece[] {
  const whole = run.length <= LONGEST_ENTRY ? listedPieces(run, 0, lexicon, false) : undefined;
  if (whole) return whole;
  const known = longestEntry(run, 0, lexicon, (end) => end > 1);
  if (known) return [known, { offset: known.text.length, text: run.slice(known.text.length), word: GRAMMAR }];
  for (let end = Math.max(2, run.length - 6); end < run.length; end++) {
    const suffixes = listedPieces(run, end, lexicon, true);
    if (suffixes) return [unlistedPiece(0, run.slice(0, end)), ...suffixes];
  }
  return [unlistedPiece(0, run)];
}

function unlistedPiece(offset: number, text: string): Piece {
  return { offset, text, word: HIRAGANA.test(text) ? GRAMMAR : { term: text, unlisted: true } };
}

/**
 * Listed words win over the segmenter, whose dictionary lacks
 * much of a developer's vocabulary, but a single character never breaks up a word that the segmenter knows.
 */
function splitBySegments(run: string, lexicon: Lexicon): Piece[] {
  const ends = wordEnds(run);
  const pieces: Piece[] = [];
  for (let offset = 0; offset < run.length; ) {
    const from = offset;
    // The segmenter glues small words to their neighbours: "请把", "写个", "并重启".
    const isGlued = (end: number) => {
      const next = longestEntry(run, end, lexicon, () => true);
      const role = lexicon.entries.get(run.charAt(from))?.role;
      return next !== undefined && (next.word.role !== undefined || (role !== undefined && role !== 'not'));
    };
    const isWhole = (end: number) =>
      end - from > 1 || ends.includes(end) || HIRAGANA.test(run.charAt(end)) || isGlued(end);
    const wordEnd = ends.find((end) => end > from);
    const piece = longestEntry(run, from, lexicon, isWhole) ?? unlistedPiece(from, run.slice(from, wordEnd));
    const last = pieces.at(-1);
    // The segmenter cuts a word that it does not know into single characters, and a loan word into shorter ones.
    const isRest = piece.text.length === 1 && last?.text.length === 1;
    if (last?.word.unlisted && piece.word.unlisted && (isRest || KATAKANA.test(last.text + piece.text))) {
      pieces[pieces.length - 1] = unlistedPiece(last.offset, last.text + piece.text);
    } else pieces.push(piece);
    offset += piece.text.length;
  }
  return pieces;
}

/** The words in a run of Chinese, Japanese, Korean or Thai. */
export function splitUnspaced(run: string, lexicon: Lexicon) {
  const pieces = HANGUL.test(run) ? splitKorean(run, lexicon) : splitBySegments(run, lexicon);
  return pieces.map(({ offset, text, word }) => ({ start: offset, end: offset + text.length, text, word }));
}
