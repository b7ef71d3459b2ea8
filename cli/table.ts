// Apart from `output.ts`, since `string-width` is slow to load and most commands print no table.
import stringWidth from 'string-width';
import { printable, styled } from './output';

/** A function that pads a text to the widest of `texts`, in terminal cells: a kanji or an emoji takes two. */
export function padderFor(texts: readonly string[]): (text: string) => string {
  const width = texts.reduce((widest, text) => Math.max(widest, stringWidth(text)), 0);
  return (text) => text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}

/** Rows in aligned columns under a dim header. The last column may be any width. */
export function table(header: string[], rows: string[][]): string[] {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const padders = header.slice(0, -1).map((_, column) => padderFor(cells.map((row) => row[column] ?? '')));
  const [head = '', ...body] = cells.map((row) =>
    row
      .map((cell, column) => padders[column]?.(cell) ?? cell)
      .join('  ')
      .trimEnd(),
  );
  return [styled('dim', head), ...body];
}
