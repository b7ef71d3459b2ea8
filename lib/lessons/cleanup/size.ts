import path from 'node:path';
import { uniqueBy } from '@/lib/base/collections';
import { readText } from '@/lib/base/files/text';
import { counted } from '@/lib/base/wording/counts';
import { rulesInForce } from '@/lib/core/rules/in-force';
import { lessonPlaces, shownPath } from '../files/places';
import type { Reader } from '../files/reader';
import { advice, type Chore, type Site } from './item';

const ALWAYS_LOADED_LINES = 150;
const INDEX_LINES = 200;
const INDEX_BYTES = 25_000;

/** Warnings for text that every session pays for, and that harnesses cut or models skim when it is long. */
export function longFiles({ pantry, location: { checkout } }: Site, reader: Reader): Chore[] {
  const measure = (file: string) => {
    const text = reader.attempt(file, () => readText(file));
    if (!text) return [];
    const lines = text.replace(/\n$/, '').split('\n').length;
    return [{ name: shownPath(pantry, checkout, file), text, lines, bytes: Buffer.byteLength(text) }];
  };

  // A session loads the project's rules and the owner's together. One file may be a copy of another.
  const loads = pantry.harnesses.map((harness) => {
    const files = rulesInForce(pantry, checkout, [harness])
      .filter(({ always }) => always)
      .sort((a, b) => Number(a.userWide) - Number(b.userWide))
      .flatMap(({ file }) => measure(file));
    return uniqueBy(files, ({ text }) => text);
  });
  const alwaysLoaded = loads.flatMap((files) => {
    const lines = files.reduce((sum, file) => sum + file.lines, 0);
    const names = files.map(({ name }) => name);
    const reason = `Always-loaded text is ${counted(lines, 'line')} (${names.join(', ')}), over ${ALWAYS_LOADED_LINES}. Move rules that apply only sometimes into lessons.`;
    return lines > ALWAYS_LOADED_LINES ? [advice('size', names.join('+'), [], reason)] : [];
  });

  const { folder, index } = lessonPlaces(checkout);
  const indexes = [index, path.join(folder, 'MEMORY.md'), path.join(checkout, 'MEMORY.md')]
    .flatMap(measure)
    .filter(({ lines, bytes }) => lines > INDEX_LINES || bytes > INDEX_BYTES)
    .map(({ name, lines, bytes }) => {
      const size = `${counted(lines, 'line')} and ${Math.ceil(bytes / 1000)} KB`;
      return advice(
        'size',
        name,
        [],
        `${name} has ${size}. Keep a memory index within ${INDEX_LINES} lines and 25 KB.`,
      );
    });
  return uniqueBy([...alwaysLoaded, ...indexes], ({ id }) => id);
}
