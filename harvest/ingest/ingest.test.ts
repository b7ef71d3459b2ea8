import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { events } from '@/db/schema';
import { filesHolding, removeIndex, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Entry, Store } from '@/lib/harness/store';
import { listSessions } from '@/lib/history/sessions/list';
import { searchPrompts } from '@/lib/history/sessions/search';
import { syncSeenSessions } from '@/lib/history/sessions/seen';
import { listSources } from '@/lib/history/sources/list';
import { ingest } from './ingest';

let sandbox: Sandbox;
beforeEach(() => {
  sandbox = new Sandbox();
});

async function sessions() {
  await ingest(sandbox.pantry);
  return listSessions(sandbox.pantry).sessions;
}

const prompts = async () => (await sessions()).flatMap((session) => session.prompts);
const projects = async () => (await sessions()).map(({ project }) => project);
const storedEvents = () => openIndex(sandbox.pantry).select().from(events).all();

/** Ingests a store of one source that reports these entries. */
function ingestEntries(entries: Entry[], { version = 1, stamp = 'first' } = {}) {
  const store: Store = {
    version,
    roots: () => [sandbox.root],
    watched: () => [],
    discover: () => ({ sources: [{ path: 'source', stamp, bytes: 1 }], problems: [] }),
    read: (_source, _cursor, sink) => entries.forEach(sink.entry),
    write: expect.unreachable,
  };
  const { pantry } = sandbox;
  return ingest({
    ...pantry,
    harnesses: pantry.harnesses.slice(0, 1).map((harness) => ({ ...harness, store: async () => store })),
  });
}

const prompt = (key: string, text: string, more = {}): Entry => ({
  session: 'a',
  key,
  at: 5,
  type: 'prompt',
  form: 'prompt',
  text,
  ...more,
});

describe('a record counts once', () => {
  test.each([
    ['first-hand', { provenance: 'copy' }],
    ['earlier', { at: 9 }],
  ])('in the session that has it %s, whichever is read first', async (_, ofFork) => {
    await ingestEntries([prompt('k', 'hello', { session: 'fork', ...ofFork })]);
    await ingestEntries([prompt('k', 'hello'), prompt('k', 'hello', { session: 'later' })], { stamp: 'second' });
    expect((await sessions()).filter(({ prompts }) => prompts.length > 0)).toMatchObject([
      { id: 'a', prompts: ['hello'] },
    ]);
  });

  test('when a new version of the adapter reads it differently', async () => {
    await ingestEntries([prompt('k', 'hello <noise>'), prompt('injected', 'a reminder')]);
    await ingestEntries([prompt('k', 'not read: nothing changed')]);
    await ingestEntries([prompt('renamed', 'hello')], { version: 2 });
    expect(await prompts()).toEqual(['hello']);
    expect(['hello', 'reminder'].map((word) => searchPrompts(sandbox.pantry, word).total)).toEqual([1, 0]);
  });

  test('and stays a command through a new version, though its template has changed since', async () => {
    await ingestEntries([prompt('k', '/risks', { form: 'command' }), prompt('gone', '/old', { form: 'command' })]);
    await ingestEntries([prompt('k', 'List every risk you see.')], { version: 2 });
    expect(await sessions()).toMatchObject([{ prompts: [], commands: ['/risks'] }]);
  });

  test('and stays through a new version, though its file was since cut or replaced', async () => {
    await ingestEntries([prompt('old', 'earlier')]);
    await ingestEntries([prompt('new', 'later', { at: 9 })], { stamp: 'second' });
    await ingestEntries([prompt('new', 'later', { at: 9 })], { stamp: 'second', version: 2 });
    expect(await prompts()).toEqual(['earlier', 'later']);
  });

  test('when the result of a command comes in a later read', async () => {
    const command = { session: 'a', key: 'k', at: 5, type: 'command', command: 'make' } as const;
    await ingestEntries([{ ...command, failed: null }]);
    await ingestEntries([{ ...command, failed: true, output: 'no rule' }], { stamp: 'second' });
    expect(storedEvents()).toMatchObject([{ subject: 'make', failed: true, detail: 'no rule' }]);
  });
});

test('a record with no usable time is reported, and costs only itself', async () => {
  const problems = await ingestEntries([prompt('bad', 'lost', { at: Number.NaN }), prompt('good', 'kept')]);
  expect(problems).toEqual([{ path: 'source', reason: 'a record has no usable time', code: 'bad-line' }]);
  expect(await prompts()).toEqual(['kept']);
});

describe('the project', () => {
  let repository: string;
  let worktree: string;
  beforeEach(() => {
    repository = sandbox.makeRepository('shop');
    worktree = path.join(sandbox.root, 'shop-fix');
    sandbox.git(repository, 'worktree', 'add', '--quiet', worktree);
  });

  test('of a worktree or subfolder is the main checkout, and edits are relative to their own', async () => {
    await sandbox.writeSession(
      sessionOn(1, worktree, 'fix it', { type: 'edit', path: path.join(worktree, 'src', 'a.ts') }),
    );
    await sandbox.writeSession(
      sessionOn(2, path.join(repository, 'gone', 'deep'), 'go', {
        type: 'edit',
        path: path.join(sandbox.userHome, 'b'),
      }),
    );
    expect(await projects()).toEqual([repository, repository]);
    expect(
      storedEvents()
        .map(({ subject }) => subject)
        .sort(),
    ).toEqual(['src/a.ts', `~${path.sep}b`]);
  });

  test('of a deleted worktree is found in the books of a repository that is met later', async () => {
    fs.rmSync(worktree, { recursive: true });
    await sandbox.writeSession(sessionOn(1, worktree, 'first'));
    expect(await projects()).toEqual([worktree]);
    await sandbox.writeSession(sessionOn(2, repository, 'second'));
    expect(await projects()).toEqual([repository, repository]);
  });

  test('of a worktree that git has dropped is remembered, also past the loss of the index', async () => {
    await sandbox.writeSession(sessionOn(1, repository, 'first'));
    await ingest(sandbox.pantry);
    sandbox.git(repository, 'worktree', 'remove', worktree);
    await sandbox.writeSession(sessionOn(2, worktree, 'second'));
    expect(await projects()).toEqual([repository, repository]);

    syncSeenSessions(sandbox.pantry, openIndex(sandbox.pantry));
    removeIndex(sandbox.home);
    expect(await projects()).toEqual([repository, repository]);
  });

  test('of a deleted folder is not a home folder that happens to be a repository', async () => {
    sandbox.git(sandbox.userHome, 'init', '--quiet');
    await sandbox.writeSession(sessionOn(1, path.join(sandbox.userHome, 'old'), 'first'));
    expect(await projects()).toEqual([path.join(sandbox.userHome, 'old')]);
  });

  test('that is excluded is not stored, worktrees included, until it is let back in', async () => {
    fs.rmSync(worktree, { recursive: true });
    sandbox.configure({ projects: { [repository]: { excluded: true } } });
    await sandbox.writeSession(sessionOn(1, worktree, 'the merger with Initech'));
    expect(await prompts()).toEqual([]);
    expect(filesHolding(sandbox.home, 'Initech')).toEqual([]);
    expect((await listSources(sandbox.pantry))[0]).toMatchObject({
      exists: true,
      sessions: 0,
      leftOut: 1,
      problems: [],
    });

    sandbox.configure({});
    expect(await prompts()).toEqual(['the merger with Initech']);
    expect((await listSources(sandbox.pantry))[0]).toMatchObject({ sessions: 1, leftOut: 0 });
  });
});

describe('the index and its log never hold', () => {
  const secret = 'Zq7Xw2Lk9Vb4Rt6Ym1Np8Hs3Zq7Xw2Lk9Vb4';

  test('a secret, from any kind of record', async () => {
    const token = `ghp_${secret}`;
    const failure = { type: 'command', command: `login ${token}`, failed: true, output: `bad ${token}` } as const;
    await sandbox.writeSession(
      sessionOn(1, '/srv/shop', `use ${token}`, failure, { type: 'denial', by: 'hook', tool: 'Edit', reason: token }),
    );
    expect(await prompts()).toEqual(['use [secret]']);
    expect(filesHolding(sandbox.home, secret)).toEqual([]);
  });

  test('half a secret, where a long prompt is cut', async () => {
    await sandbox.writeSession(sessionOn(1, '/srv/shop', `start ${`ghp_${secret} `.repeat(5000)}then fix it`));
    expect(await prompts()).toEqual([expect.stringMatching(/^start (\[secret\]\s)+\[…\]\n(\[secret\] )+then fix it$/)]);
  });

  test('a word that is denied after its transcript is gone', async () => {
    const file = await sandbox.writeSession(
      sessionOn(1, '/srv/shop', 'invoice Initech', { type: 'command', command: 'ssh initech', failed: false }),
    );
    await ingest(sandbox.pantry);
    fs.rmSync(file);
    sandbox.configure({ deny: ['initech'] });
    expect(await prompts()).toEqual(['invoice [redacted]']);
    expect(filesHolding(sandbox.home, 'initech')).toEqual(['config.json']);
    expect(searchPrompts(sandbox.pantry, 'invoice').total).toBe(1);
  });
});

test('a root that is missing, or under an unknown harness, is reported', async () => {
  sandbox.configure({ roots: { [sandbox.pantry.harnesses[0]?.id ?? '']: ['~/laptop'], typo: ['/x'] } });
  expect(await ingest(sandbox.pantry)).toMatchObject([
    { reason: expect.stringContaining('"typo"') },
    { path: path.join(sandbox.userHome, 'laptop'), reason: expect.stringContaining('does not exist') },
  ]);
});
