import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ingest } from '@/harvest/ingest/ingest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { listSessions } from '@/lib/history/sessions/list';
import { copySample, type SampleStore, sampleStores } from '../support/sample-stores';
import { Sandbox } from '../support/sandbox';
import { isDatabase, stores } from './stores';

const SEED = 20260301;

function storeOf({ harness }: SampleStore) {
  const found = stores.find(({ id }) => id === harness);
  if (!found) throw new Error(`There is no store for ${harness}.`);
  return found.store;
}

/** A sample's transcripts, relative to its home. */
function transcriptsOf(sample: SampleStore): string[] {
  const store = storeOf(sample);
  const sources = store.roots({ userHome: sample.home, env: {} }).flatMap((root) => store.discover(root).sources);
  return sources.map((source) => path.relative(sample.home, source.path));
}

async function promptsAfterHarvest({ pantry }: Sandbox): Promise<string[]> {
  await ingest(pantry);
  return listSessions(pantry)
    .sessions.flatMap(({ prompts }) => prompts)
    .sort();
}

test.each(sampleStores)(
  '$harness $release gives each prompt once in whatever order its files arrive',
  async (sample) => {
    const whole = new Sandbox();
    copySample(sample, whole.userHome);
    const expected = await promptsAfterHarvest(whole);
    const files = transcriptsOf(sample);

    const arrivesAlike = async (order: string[]) => {
      const sandbox = new Sandbox();
      copySample(sample, sandbox.userHome);
      for (const file of files) fs.rmSync(path.join(sandbox.userHome, file));
      for (const file of order) {
        sandbox.write(file, fs.readFileSync(path.join(sample.home, file)));
        await ingest(sandbox.pantry);
      }
      expect(await promptsAfterHarvest(sandbox)).toEqual(expected);
    };
    const anyOrder = fc.shuffledSubarray(files, { minLength: files.length });
    await fc.assert(fc.asyncProperty(anyOrder, arrivesAlike), {
      seed: SEED,
      numRuns: 4,
      examples: [[files.toReversed()]],
    });
  },
);

const appendedSamples = sampleStores.filter(
  (sample) => !transcriptsOf(sample).some((file) => isDatabase(path.join(sample.home, file))),
);

function storedRecords({ pantry }: Sandbox): unknown[] {
  const ids = 'select id from prompts union all select id from events order by id';
  return openIndex(pantry).$client.prepare(ids).pluck().all();
}

test.each(appendedSamples)('$harness $release reads the same wherever a harvest catches its files', async (sample) => {
  const whole = new Sandbox();
  copySample(sample, whole.userHome);
  await ingest(whole.pantry);

  const resumesAlike = async (thousandths: number[], atLineEnds: boolean) => {
    const sandbox = new Sandbox();
    copySample(sample, sandbox.userHome);
    for (const share of thousandths.sort((a, b) => a - b)) {
      for (const file of transcriptsOf(sample)) {
        const bytes = fs.readFileSync(path.join(sample.home, file));
        const cut = Math.floor((bytes.length * share) / 1000);
        sandbox.write(file, bytes.subarray(0, atLineEnds ? bytes.lastIndexOf('\n', cut) + 1 : cut));
      }
      await ingest(sandbox.pantry);
    }
    copySample(sample, sandbox.userHome);
    expect(await ingest(sandbox.pantry)).toEqual([]);
    expect(storedRecords(sandbox)).toEqual(storedRecords(whole));
  };
  const anyCuts = fc.array(fc.nat(1000), { minLength: 3, maxLength: 8 });
  await fc.assert(fc.asyncProperty(anyCuts, fc.boolean(), resumesAlike), { seed: SEED, numRuns: 10 });
});
