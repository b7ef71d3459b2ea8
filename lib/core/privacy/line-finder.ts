// A pattern of many words tries each of them at every character. A table of their starts rules out most places at once.
const LETTERS = 'abcdefghijklmnopqrstuvwxyz -@|';
const START_LENGTH = 4;

/** Five bits for each character, the same in both cases. All that is not ASCII has one symbol. */
const SYMBOLS = new Uint8Array(0x10000).fill(31, 128);
for (const [place, letter] of [...LETTERS].entries())
  for (const form of [letter, letter.toUpperCase()]) SYMBOLS[form.charCodeAt(0)] = place + 1;

/** Where a line starts, and where the next does. */
export type Span = [start: number, end: number];

/** The next place at which the text may have one of the table's starts, or -1. */
function nextStart(text: string, from: number, table: Uint8Array, symbols: Uint8Array): number {
  let key = 0;
  let next = from;
  for (; next < text.length; next++) {
    key = ((key << 5) | (symbols[text.charCodeAt(next)] ?? 0)) & 0xfffff;
    if (table[key] === 1 && next - 3 >= from) return next - 3;
  }
  // A short start may end the text.
  for (; next < text.length + 3; next++) {
    key = (key << 5) & 0xfffff;
    if (table[key] === 1 && next - 3 >= from) return next - 3;
  }
  return -1;
}

/** Finds the lines in which `pattern` matches, in any case. Each match must begin with one of `starts`. */
export function lineFinder(pattern: string, starts: readonly string[]): (text: string) => Span[] {
  const exact = new RegExp(pattern, 'iy');
  const table = new Uint8Array(1 << (5 * START_LENGTH));
  for (const start of starts.map((whole) => whole.slice(0, START_LENGTH))) {
    const key = [...start].reduce((sum, character) => (sum << 5) | (SYMBOLS[character.charCodeAt(0)] ?? 0), 0);
    const open = 5 * (START_LENGTH - start.length);
    table.fill(1, key << open, (key + 1) << open);
  }
  return (text) => {
    const lines: Span[] = [];
    for (let from = 0; from < text.length; ) {
      const at = nextStart(text, from, table, SYMBOLS);
      if (at === -1) break;
      exact.lastIndex = at;
      const isMatch = exact.test(text);
      from = isMatch ? text.indexOf('\n', at) + 1 || text.length : at + 1;
      if (isMatch) lines.push([text.lastIndexOf('\n', at) + 1, from]);
    }
    return lines;
  };
}
