import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY_ZERO, Timeline } from '@/e2e/support/timeline';
import { DAY, iso } from '@/lib/base/time';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const write = (file: string, text: string) => timeline.sandbox.write(path.join(timeline.project, file), text);
const edit = (file: string) => ({ type: 'edit', path: path.join(timeline.project, file) }) as const;
const notes = async () => (await timeline.harvest()).filter(({ kind }) => kind === 'content');

describe('a doc that names a file', () => {
  const LINE = 'Tokens are checked in `src/auth.ts`.';

  async function after(doc: string, text: string, { moves = true } = {}) {
    const git = (...args: string[]) => timeline.sandbox.git(timeline.project, ...args);
    timeline.sandbox.env.GIT_AUTHOR_DATE = iso(DAY_ZERO - DAY);
    write(doc, `# Auth\n\n${text}\n`);
    write('src/auth.ts', 'export const check = () => true;\n');
    git('add', '.');
    git('commit', '-m', 'Describe auth');
    if (moves) git('mv', 'src/auth.ts', 'src/tokens.ts');
    git('commit', '--allow-empty', '-m', 'Rename');
    await timeline.repeat(3, ['ok', edit(moves ? 'src/tokens.ts' : 'src/auth.ts')]);
    return notes();
  }

  test('gets an edit of that line once the file has moved and three sessions have worked on it', async () => {
    const change = {
      type: 'edit',
      path: 'docs/auth.md',
      before: LINE,
      after: 'Tokens are checked in `src/tokens.ts`.',
    };
    expect(await after('docs/auth.md', LINE)).toMatchObject([{ sessions: 3, change }]);
  });

  test('is not made false by edits to that file', async () => {
    expect(await after('docs/auth.md', LINE, { moves: false })).toEqual([]);
  });

  test.each([
    ['docs/2026-01-05-auth.md', LINE],
    ['docs/specs/auth.md', LINE],
    ['docs/auth.md', `**Date:** 5 January\n\n${LINE}`],
    ['docs/auth.md', 'The check was in `src/auth.ts`.'],
  ])('is left alone as a record of the past: %s, %j', async (doc, text) => {
    expect(await after(doc, text)).toEqual([]);
  });

  test('is a matter for loop if it holds instructions', async () => {
    expect(await after('CLAUDE.md', LINE)).toEqual([]);
    expect(timeline.proposals()).toMatchObject([{ kind: 'loop', change: { type: 'edit', path: 'CLAUDE.md' } }]);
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
