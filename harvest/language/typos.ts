const LETTERS = [...'aeioumnprstlcdh'];

/**
 * What `word` may have been meant as. The shorter a word, the likelier that its neighbour is another real word, so
 * short ones only have letters swapped, and no letter is ever replaced: "batch" is not "patch".
 */
export function corrections(word: string): string[] {
  if (word.length < 4 || word.length > 16) return [];
  const candidates: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    if (after) candidates.push(before + after.charAt(0) + letter + after.slice(1));
    if (word.length < 5) continue;
    candidates.push(before + letter + letter + after);
    if (before.endsWith(letter) || (after && word.length > 7)) candidates.push(before + after);
    if (word.length > 6) candidates.push(...LETTERS.map((missing) => before + missing + letter + after));
  }
  return candidates;
}
