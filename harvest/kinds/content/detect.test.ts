import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY_ZERO, Timeline } from '@/e2e/support/timeline';
import { iso } from '@/lib/base/time';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const write = (file: string, text: string) => timeline.sandbox.write(path.join(timeline.project, file), text);
const edit = (file: string) => ({ type: 'edit', path: path.join(timeline.project, file) }) as const;
const notes = async () => (await timeline.harvest()).filter(({ kind }) => kind === 'content');

describe('a stale doc', () => {
  beforeEach(() => {
    write('docs/auth.md', '# Auth\n\nSee [the code](../src/auth.ts) and `package.json`.\n');
  });

  test('is one whose code changed in three sessions while it did not', async () => {
    await timeline.repeat(3, ['ok', edit('src/auth.ts')]);
    expect(await notes()).toMatchObject([{ sessions: 3, change: { type: 'note', path: 'docs/auth.md' } }]);
  });

  test.each(['src/other.ts', 'package.json'])('is not made by edits to %s', async (file) => {
    await timeline.repeat(3, ['ok', edit(file)]);
    expect(await notes()).toEqual([]);
  });

  test('is not one that a session updated on the way', async () => {
    await timeline.session(['ok', edit('src/auth.ts')]);
    await timeline.session(['ok', edit('docs/auth.md'), edit('src/auth.ts')]);
    await timeline.repeat(2, ['ok', edit('src/auth.ts')]);
    expect(await notes()).toEqual([]);
  });

  test('is not one that was committed by hand afterwards', async () => {
    await timeline.repeat(3, ['ok', edit('src/auth.ts')]);
    timeline.sandbox.env.GIT_COMMITTER_DATE = iso(DAY_ZERO);
    timeline.sandbox.git(timeline.project, 'add', '.');
    timeline.sandbox.git(timeline.project, 'commit', '-m', 'Describe auth');
    expect(await notes()).toEqual([]);
  });
});

describe('a topic explained at length', () => {
  const EXPLANATIONS = [
    'Some background: every tenant has its own shard, and the router picks the shard from the tenant key in the token. The replica lags by a few seconds, so a write is always read back from the primary. The migration runner visits each shard in turn, which is why it is slow.',
    'The thing to know is that each tenant lives on a separate shard. The router gets the tenant key out of the token and that decides the shard. Reads normally go to a replica, but the replica lags, so after a write the primary is the only safe place. Migrations are per shard as well.',
    'For context, our data is sharded by tenant. A token carries the tenant key, and the router maps the key to a shard. Each shard has a primary and a replica, and the lag between them is the reason that a read after a write is pinned. The migration has to reach all of them too.',
  ];

  async function explain(texts: string[]) {
    for (const text of texts) await timeline.session([text]);
    return notes();
  }

  test('three times becomes a note with an outline in the same words', async () => {
    expect(await explain(EXPLANATIONS)).toMatchObject([
      { sessions: 3, title: expect.stringMatching(/shard/), draft: expect.stringContaining('router') },
    ]);
  });

  test('is not proposed when a note covers it', async () => {
    write('docs/data.md', `# Data\n\n${EXPLANATIONS[0]}\n`);
    expect(await explain(EXPLANATIONS)).toEqual([]);
  });

  test('is not three long texts on different things, nor a paste', async () => {
    const other =
      'The parcel labels are printed at the depot, and the courier is chosen by weight. A pallet is never split between vans. The customs form is only needed outside the union, and the broker is paid monthly. Returns are handled by a different team, whose system is much older.';
    expect(await explain([EXPLANATIONS[0], EXPLANATIONS[1], other, `\`\`\`\n${EXPLANATIONS[2]}\n\`\`\``])).toEqual([]);
  });
});
