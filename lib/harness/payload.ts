// Small readers for what harnesses hand to a hook. Payloads gain keys with every release, so only those used are checked.
import fs from 'node:fs';
import { orElse, PantryError } from '@/lib/base/errors';
import { valueAt } from '@/lib/base/files/json-text';
import { isRecord } from '@/lib/base/files/schema';
import { readText } from '@/lib/base/files/text';

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function requiredText(payload: Record<string, unknown>, key: string): string {
  const text = textOf(payload[key]);
  if (text === undefined) throw new PantryError('invalid', `The hook's input has no "${key}".`);
  return text;
}

/** The texts among `values`. */
export function textsOf(...values: unknown[]): string[] {
  return values.flatMap((value) => textOf(value) ?? []);
}

/** A setting that is one text or a list of them. */
export function textsIn(value: unknown): string[] {
  return textsOf(...[value].flat());
}

/** A text in a harness's JSON settings. A file that cannot be read sets nothing, for the harness as well. */
export function settingIn(file: string, ...keys: string[]): string | undefined {
  return orElse(undefined, () => textOf(valueAt(readText(file) ?? '', file, keys)));
}

/** The text of a list of content blocks, `[{type: "text", text}]`. */
export function textOfBlocks(blocks: unknown): string {
  return Array.isArray(blocks) ? textsOf(...blocks.map((block) => fieldsOf(block).text)).join('\n') : '';
}

/** The start of a transcript. It is empty when there is none to read, which is usual early in a session. */
export function transcriptHead(file: unknown, bytes: number): string {
  if (typeof file !== 'string') return '';
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const buffer = Buffer.allocUnsafe(bytes);
    return buffer.toString('utf8', 0, fs.readSync(descriptor, buffer, 0, bytes, 0));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
