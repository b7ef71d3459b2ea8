import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as real from 'zod/mini';
import { Sandbox } from '@/e2e/support/sandbox';
import { messageOf } from '@/lib/base/errors';
import { describeIssue, matchCase } from '@/lib/base/files/schema';
import * as light from './zod';

/** Uses everything that the stand-in has. */
function schemaOf(z: typeof real) {
  const flag = z._default(z.boolean(), false);
  const isNot = (word: string) => z.refine((text) => text !== word, `expected anything but ${word}`);
  return z.object({
    name: z.optional(z.string().check(isNot('bad'), isNot('two'))),
    list: z._default(z.array(z.nullable(z.enum(['one', 'two']))), []),
    pairs: z.optional(z.array(z.tuple([z.number(), z.number().check(z.positive())]))),
    marks: z._default(z.record(z.string().check(isNot('other')), z.object({ on: flag })), {}),
    gate: z.prefault(z.object({ on: flag }), {}),
    files: z.optional(z.partial(z.object({ name: z.string(), on: flag }))),
  });
}

function read(schema: ReturnType<typeof schemaOf>, value: unknown) {
  const result = schema.safeParse(matchCase(value, schema));
  return result.success ? result.data : describeIssue(result.error);
}

test('the stand-in gives the values and the complaints that zod gives', () => {
  const key = fc.constantFrom('name', 'Name', 'list', 'pairs', 'marks', 'GATE', 'files', 'on', 'other', '__proto__');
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

async function settingsReader() {
  const { loadConfig } = await import('@/lib/core/config/config');
  const { loadProjectSettings } = await import('@/lib/core/config/project-settings');
  return (folder: string) => {
    try {
      const config = loadConfig(folder);
      return { config, settings: loadProjectSettings(config, folder) };
    } catch (error) {
      return messageOf(error);
    }
  };
}

test('a hook reads the config and the project settings as the command line does', async () => {
  const theirs = await settingsReader();
  vi.resetModules();
  vi.doMock('zod/mini', () => light);
  onTestFinished(() => vi.doUnmock('zod/mini'));
  const ours = await settingsReader();

  const sandbox = new Sandbox();
  const leaf = fc.constantFrom(null, true, false, 1, '', 'notes', '../out', [], ['go'], [1], {});
  const within = (keys: string[], value: fc.Arbitrary<unknown>) =>
    fc.dictionary(fc.constantFrom(...keys, '__proto__'), fc.oneof(leaf, value), { maxKeys: 2 });
  const inner = within(['Enabled', 'skipPhrases', 'plans', 'rules', '~/shop'], within(['excluded', 'private'], leaf));
  const file = within(['v', 'owner', 'roots', 'deny', 'projects', 'kinds', 'GATE', 'record', 'files'], inner);
  fc.assert(
    fc.property(file, file, (config, settings) => {
      sandbox.write(path.join(sandbox.root, 'config.json'), JSON.stringify(config));
      sandbox.write(path.join(sandbox.root, '.pantry-signals.json'), JSON.stringify(settings));
      expect(ours(sandbox.root)).toEqual(theirs(sandbox.root));
    }),
    { numRuns: 1000 },
  );
});
