import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { newerVersion, PantryError } from '../errors';
import { describeIssue, FORMAT_VERSION, matchCase, versionOf } from './schema';
import { readText } from './text';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Parses JSON as people write it, with comments and trailing commas. An error names the file and line. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS);
  const [error] = errors;
  if (!error) return value;
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new PantryError('invalid', `${file}, line ${lineAt(text, error.offset)}: ${cause}. Fix the JSON there.`);
}

/** Reads one of the product's own JSON files. `null` if it is missing; an empty one reads as `{}`. */
export function readJson<T>(file: string, schema: z.ZodMiniType<T>): T | null {
  const text = readText(file);
  if (text === null) return null;
  const value = matchCase(parseJsonc(text, file) ?? {}, schema);
  if (versionOf(value) > FORMAT_VERSION) throw newerVersion(file, versionOf(value));
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;

  const tree = parseTree(text, [], OPTIONS);
  const place = (parsed.error.issues[0]?.path ?? []).filter((step) => typeof step !== 'symbol');
  const node = tree && findNodeAtLocation(tree, place);
  throw new PantryError(
    'invalid',
    `${file}${node ? `, line ${lineAt(text, node.offset)}` : ''}: ${describeIssue(parsed.error)}.`,
  );
}
