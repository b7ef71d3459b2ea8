import { fromJSONSchema } from 'zod';
import * as z from 'zod/mini';
import { messageOf, PantryError } from '@/lib/base/errors';
import { describeIssue, isRecord } from '@/lib/base/files/schema';
import { objectIn } from '../agent/reply';
import type { Role } from './role';

const text = z._default(z.string().check(z.trim(), z.maxLength(2000)), '');

/** Every field that some move reads, whatever a role's own schema lets through. */
const askedSchema = z.object({
  move: z.string(),
  ...{ text, item: text, goal: text, file: text, quote: text, source: text, licence: text },
  line: z._default(z.int(), 0),
  checks: z._default(z.array(z.string()), []),
});

export type Asked = z.infer<typeof askedSchema>;

/** Models write `null` for a field that does not apply. */
const withoutNulls = (move: unknown) =>
  isRecord(move) ? Object.fromEntries(Object.entries(move).filter(([, value]) => value !== null)) : move;

/** What reads a role's reply. A bad schema throws here, while nothing is spent yet. */
export function answerReader(role: Role): (reply: string) => Asked[] {
  let schema: z.core.$ZodType;
  try {
    schema = fromJSONSchema(role.answer);
  } catch (error) {
    throw new PantryError('invalid', `${role.file}: "answer" is no JSON Schema. ${messageOf(error)}`);
  }
  return (reply) => {
    const moves = [objectIn(reply, 'moves').moves].flat().map(withoutNulls);
    const parsed = z.array(askedSchema).safeParse(moves);
    const error = z.safeParse(schema, moves).error ?? parsed.error;
    if (error) throw new PantryError('invalid', `Its list of moves does not fit: ${describeIssue(error)}.`);
    return parsed.data ?? [];
  };
}
