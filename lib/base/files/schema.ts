// Schemas for stored formats use zod/mini: hooks load them, and the full zod costs as much as starting Node.
import * as z from 'zod/mini';
import { orElse } from '../errors';

/** The `v` of every stored format. A change to one of them raises it and adds a migration. */
export const FORMAT_VERSION = 1;

export const isoTime = z.string().check(z.refine((text) => !Number.isNaN(Date.parse(text)), 'expected an ISO time'));

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `null` for any text that is not one JSON object. */
export function parseRecord(text: string): Record<string, unknown> | null {
  const value = orElse<unknown>(null, () => JSON.parse(text));
  return isRecord(value) ? value : null;
}

export function versionOf(value: unknown): number {
  return isRecord(value) && value.v !== undefined ? Number(value.v) : FORMAT_VERSION;
}

function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return `expected ${issue.expected}`;
  if (issue.code === 'invalid_value') return `expected one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_small') return `expected at least ${issue.minimum}`;
  if (issue.code === 'too_big') return `expected at most ${issue.maximum}`;
  return issue.message;
}

export function describeIssue(error: z.core.$ZodError): string {
  const [issue] = error.issues;
  if (!issue) return 'invalid';
  return issue.path.length > 0 ? `"${issue.path.join('.')}": ${expectation(issue)}` : expectation(issue);
}

/** Respells `value`'s keys and enum values as `schema` spells them, so that "Status: TODO" reads as "status: todo". */
export function matchCase(value: unknown, schema: z.core.$ZodType): unknown {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const spelled = (word: string, known: string[]) =>
    known.find((name) => name.toLowerCase() === word.toLowerCase()) ?? word;
  if ('innerType' in def) return matchCase(value, def.innerType);
  if (def.type === 'enum' && typeof value === 'string') return spelled(value, Object.keys(def.entries));
  if (def.type === 'array' && Array.isArray(value)) return value.map((item) => matchCase(item, def.element));
  if (!isRecord(value)) return value;
  if (def.type === 'record') {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, matchCase(item, def.valueType)]));
  }
  if (def.type !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([written, item]) => {
      const key = spelled(written, Object.keys(def.shape));
      const field = Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
      return [key, field ? matchCase(item, field) : item];
    }),
  );
}
