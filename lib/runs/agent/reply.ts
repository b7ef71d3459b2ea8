import { parseTree } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { messageOf, PantryError } from '@/lib/base/errors';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { describeIssue, isRecord } from '@/lib/base/files/schema';
import { plainText } from '@/lib/base/files/text';

const malformed = (reason: string) => new PantryError('invalid', `The answer could not be read: ${reason}`);

/** The last JSON object in a reply that has a list under `key`. Models put prose and code fences around it. */
export function objectIn(reply: string, key: string): Record<string, unknown> {
  const text = plainText(reply);
  let found: Record<string, unknown> | undefined;
  let trouble: string | undefined;
  let end = 0;
  for (const { index } of text.matchAll(/\{\s*"/g)) {
    if (index < end) continue;
    const json = text.slice(index, index + (parseTree(text.slice(index))?.length ?? 0));
    end = index + json.length;
    try {
      const value = parseJsonc(json, 'its JSON');
      if (isRecord(value) && Array.isArray(value[key])) found = value;
    } catch (error) {
      trouble = messageOf(error);
      // An earlier try does not stand in for a last one that was cut short.
      if (json.includes(`"${key}"`)) found = undefined;
    }
  }
  if (found) return found;
  throw malformed(trouble ?? `it holds no JSON object with a list "${key}", in straight double quotes.`);
}

/** The entries of a list that have the right shape, and how many do not. With none right, the answer is malformed. */
export function entriesOf<T>(list: unknown, schema: z.ZodMiniType<T>): { entries: T[]; malformed: number } {
  const parsed = (Array.isArray(list) ? list : []).map((entry) => schema.safeParse(entry));
  const entries = parsed.flatMap((result) => (result.success ? [result.data] : []));
  const error = parsed[0]?.error;
  if (entries.length === 0 && error) throw malformed(`in the first entry of a list, ${describeIssue(error)}.`);
  return { entries, malformed: parsed.length - entries.length };
}
