import fs from 'node:fs';
import type * as z from 'zod/mini';
import { messageOf, newerVersion, type Problem } from '../errors';
import { makeFolderFor } from './private';
import { describeIssue, FORMAT_VERSION, versionOf } from './schema';
import { readText } from './text';

const NEWLINE = 0x0a;
const CONFLICT_MARKER = /^(<{7}|={7}|>{7}|\|{7})( |$)/;

function endsMidLine(descriptor: number): boolean {
  const { size } = fs.fstatSync(descriptor);
  if (size === 0) return false;
  const last = Buffer.alloc(1);
  fs.readSync(descriptor, last, 0, 1, size - 1);
  return last[0] !== NEWLINE;
}

/**
 * Appends lines in a single write, so that writers in other processes never interleave with it.
 * After a torn line it starts a new one. Pass `fsync: false` only for lines that can be derived again.
 * Returns the size of the lines, in bytes.
 */
export function appendLines(file: string, values: readonly unknown[], { fsync = true } = {}): number {
  if (values.length === 0) return 0;
  const descriptor = fs.openSync(file, 'a+', makeFolderFor(file));
  try {
    const lines = values.map((value) => `${JSON.stringify(value)}\n`).join('');
    fs.writeFileSync(descriptor, endsMidLine(descriptor) ? `\n${lines}` : lines);
    if (fsync) fs.fsyncSync(descriptor);
    return Buffer.byteLength(lines);
  } finally {
    fs.closeSync(descriptor);
  }
}

export interface Lines<T> {
  lines: T[];
  problems: Problem[];
  /** Whether a line came from a newer release. It is among the problems too. */
  newer: boolean;
}

/** Every good line of a log, and a problem for each bad one. A missing file is empty; an unreadable one throws. */
export function readLines<T>(file: string, schema: z.ZodMiniType<T>): Lines<T> {
  const result: Lines<T> = { lines: [], problems: [], newer: false };
  (readText(file) ?? '').split('\n').forEach((line, index) => {
    const report = (reason: string, code: Problem['code'] = 'bad-line') =>
      result.problems.push({ path: file, reason: `line ${index + 1}: ${reason}`, code });
    if (line.trim() === '') return;
    if (CONFLICT_MARKER.test(line)) {
      report('a git conflict marker. The lines of both sides were read; delete the markers');
      return;
    }
    try {
      const value: unknown = JSON.parse(line);
      if (versionOf(value) > FORMAT_VERSION) {
        result.newer = true;
        report(newerVersion('it', versionOf(value)).message, 'newer-line');
        return;
      }
      const parsed = schema.safeParse(value);
      if (parsed.success) result.lines.push(parsed.data);
      else report(describeIssue(parsed.error));
    } catch (error) {
      report(error instanceof SyntaxError ? 'not valid JSON, probably cut short' : messageOf(error));
    }
  });
  return result;
}
