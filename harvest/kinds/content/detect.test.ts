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
