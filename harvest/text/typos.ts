const LETTERS = [...'aeioumnprstlcdh'];
/** Real words that are one slip away from a listed word. */
const NO_TYPOS = new Set([
  'form',
  'forms',
  'aws',
  'cats',
  'won',
  'tow',
  'fro',
  'ram',
  'dos',
  'pots',
  'pats',
  'lots',
  'sett',
]);
const MIN_SCRAMBLED = 6;

/**
 * What `word` may have been meant as. The shorter a word, the likelier that its neighbour is another real word, so
 * short ones only have letters swapped, and no letter is ever replaced: "batch" is not "patch".
 */
export function corrections(word: string): string[] {
  if (word.length < 3 || word.length > 16 || NO_TYPOS.has(word)) return [];
  const candidates: string[] = [];
  for (let at = 0; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    if (after) candidates.push(before + after.charAt(0) + letter + after.slice(1));
    if (word.length < 5 || at === 0) continue;
    candidates.push(before + letter + letter + after);
    if (before.endsWith(letter) || (after && word.length > 7)) candidates.push(before + after);
    if (word.length > 6) candidates.push(...LETTERS.map((missing) => before + missing + letter + after));
  }
  return candidates;
}

/** One spelling for a long word in no list, whichever of its letters were swapped or doubled. */
export function typoProof(stem: string): string {
  if (stem.length < MIN_SCRAMBLED) return stem;
  const [first = '', ...rest] = stem.replace(/(.)\1/g, '$1').replace(/s$/, '');
  return first + rest.sort().join('');
}
