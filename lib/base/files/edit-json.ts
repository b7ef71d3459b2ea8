import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { parseJsonc } from './jsonc';
import { FORMAT_VERSION, isRecord } from './schema';
import { readText } from './text';
import { writeFile } from './write';

/** The keys as the file spells them, so that an edit never adds `gate` beside `Gate`. */
function asWritten(value: unknown, [key, ...rest]: JSONPath): JSONPath {
  if (key === undefined) return [];
  if (!isRecord(value) || typeof key !== 'string') return [key, ...rest];
  const isName = /^\w+$/.test(key) && !Object.hasOwn(value, key);
  const written = (isName && Object.keys(value).find((name) => name.toLowerCase() === key.toLowerCase())) || key;
  return [written, ...asWritten(value[written], rest)];
}

/** The text of one of the product's JSON files with one value set (or removed, for `undefined`). Comments stay. */
export function withJsonValue(file: string, keys: JSONPath, value: unknown): string {
  const text = readText(file)?.trim() || `{\n  "v": ${FORMAT_VERSION}\n}`;
  const place = asWritten(parseJsonc(text, file), keys);
  return `${applyEdits(text, modify(text, place, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }))}\n`;
}

export function setJsonValue(file: string, keys: JSONPath, value: unknown): void {
  writeFile(file, withJsonValue(file, keys, value));
}
