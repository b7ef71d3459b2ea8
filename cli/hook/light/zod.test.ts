import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as real from 'zod/mini';
import { describeIssue, matchCase } from '@/lib/files/schema';
import * as light from './zod';

/** Uses everything that the stand-in has. */
function schemaOf(z: typeof real) {
  const flag = z._default(z.boolean(), false);
  return z.object({
    name: z.optional(z.string().check(z.refine((text) => text !== 'bad', 'expected a good name'))),
    list: z._default(z.array(z.nullable(z.enum(['one', 'two']))), []),
    pairs: z.optional(z.array(z.tuple([z.number(), z.number().check(z.positive())]))),
    marks: z._default(z.record(z.string(), z.object({ on: flag })), {}),
    gate: z.prefault(z.object({ on: flag }), {}),
    files: z.optional(z.partial(z.object({ name: z.string() }))),
  });
}

function read(schema: ReturnType<typeof schemaOf>, value: unknown) {
  const result = schema.safeParse(matchCase(value, schema));
  return result.success ? result.data : describeIssue(result.error);
}

test('the stand-in gives the values and the complaints that zod gives', () => {
  const key = fc.constantFrom('name', 'Name', 'list', 'pairs', 'marks', 'GATE', 'files', 'on', 'other');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 0, 2, 'bad', 'ONE', 'two', [[1, 2]], [[1, 0]], { on: true }),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const [ours, theirs] = [schemaOf(light as unknown as typeof real), schemaOf(real)];
  fc.assert(
    fc.property(fc.oneof(value, fc.dictionary(key, value, { maxKeys: 2 })), (input) => {
      expect(read(ours, input)).toEqual(read(theirs, input));
    }),
    { numRuns: 5000 },
  );
});
