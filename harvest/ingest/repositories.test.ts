import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { filesHolding, removeIndex, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { unique } from '@/lib/base/collections';
import { gitSync } from '@/lib/base/git/sync';
import { openIndex } from '@/lib/core/pantry/index-db';
import { locateProject } from '@/lib/core/projects/locate';
import { listSessions } from '@/lib/history/sessions/list';
import { effectsOf } from '@/lib/scores/effect/effect';
import { connect } from '@/lib/setup/connect/connect';
import { forget } from '@/lib/setup/forget/forget';
import { listSignals } from '@/lib/signals/ledger/list';
import { loadBoard } from '@/lib/signals/proposals/board';
import { decide } from '@/lib/signals/proposals/verdict';
import { knownRepositories } from '@/lib/tidy/survey';

const REQUEST = 'Regenerate the GraphQL types';
const REMOTE = 'https://example.com/acme/shop.git';
const OPENINGS = ['Why is the basket slow?', 'Explain how logins expire', 'Who calls the mailer?', 'Is tax rounded?'];

let sandbox: Sandbox;
let seed: string;
let day: number;
beforeEach(() => {
  sandbox = new Sandbox();
  sandbox.setNow('2026-03-20T10:00:00Z');
  seed = sandbox.makeRepository('seed');
  day = 0;
});

const at = (folder: string) => path.join(sandbox.userHome, folder);
const board = () => loadBoard(sandbox.pantry);

function clone(folder: string, remote: string | null = REMOTE, from = seed): string {
  sandbox.git(sandbox.root, 'clone', '--quiet', from, at(folder));
  sandbox.git(at(folder), 'remote', ...(remote === null ? ['remove', 'origin'] : ['set-url', 'origin', remote]));
  return at(folder);
}

function rename(from: string, to: string): string {
  fs.renameSync(from, at(to));
  return at(to);
}

async function asksIn(...folders: string[]): Promise<void> {
  for (const cwd of folders) await sandbox.writeSession(sessionOn(++day, cwd, OPENINGS[day % 4] ?? '', REQUEST));
  await harvest(sandbox.pantry);
}

async function asksCodexIn(remote: string, ...folders: string[]): Promise<void> {
  for (const cwd of folders) {
    const file = await sandbox.writeSession(sessionOn(++day, cwd, OPENINGS[day % 4] ?? '', REQUEST), 'codex');
    const git = `"git":{"repository_url":"${remote}"},"cwd":`;
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"cwd":', git));
  }
  await harvest(sandbox.pantry);
}

const projects = () => unique(listSessions(sandbox.pantry).sessions.map(({ project }) => project)).sort();

function onlyProposal() {
  expect(board().proposals).toHaveLength(1);
  return board().proposals[0] ?? expect.unreachable();
}

function apply(): string {
  const preview = previewApply(sandbox.pantry, onlyProposal().id);
  applyProposal(sandbox.pantry, preview);
  return preview.files[0]?.file ?? '';
}

describe('one project', () => {
  test('is made of the clones of a remote, however it is spelled, and no credential is stored', async () => {
    const clones = [
      clone('app1'),
      clone('app2', 'git@example.com:acme/shop'),
      clone('app3', 'https://dev:hunter2@example.com/acme/shop'),
    ];
    await asksIn(...clones);
    expect(onlyProposal()).toMatchObject({ project: at('app3'), sessions: 3 });
    expect(projects()).toEqual([at('app3')]);
    expect(knownRepositories(sandbox.pantry).sort()).toEqual(clones);
    expect(filesHolding(sandbox.home, 'hunter2')).toEqual([]);
  });

  test('is written to in the clone last used, where its effect and its undo find the change', async () => {
    await asksIn(clone('app1'), clone('app2'), clone('app3'));
    await asksIn(at('app1'));
    const { id, project } = onlyProposal();
    expect(project).toBe(at('app3'));
    expect(previewApply(sandbox.pantry, id).notes[0]).toContain('~/app1');
    const file = apply();
    expect(file).toContain(at('app1/'));
    expect(effectsOf(sandbox.pantry, board()).get(id)?.state).toBe('too-early');
    undoApply(sandbox.pantry, id);
    expect(fs.existsSync(file)).toBe(false);
  });

  test('is made of a checkout with no remote and its own clones', async () => {
    await asksIn(clone('copy', seed), seed);
    expect(projects()).toEqual([seed]);
  });

  test.each([
    ['.codex/worktrees/a0f3/shop', '.codex/worktrees/b1e4/shop', '.codex/worktrees/c2d5/shop'],
    ['conductor/workspaces/shop/lima', 'conductor/workspaces/shop/oslo', 'conductor/workspaces/shop/rome'],
  ])('takes in deleted folders like %s by their remote', async (...gone) => {
    const shop = clone('shop', 'git@example.com:acme/shop.git');
    await asksCodexIn(REMOTE, ...gone.map(at));
    expect(onlyProposal().project).toBe(shop);
    expect(apply()).toContain(at('shop/'));
  });

  test('takes them in when its clone is met later, under any name', async () => {
    await asksCodexIn(REMOTE, at('gone/one'), at('gone/two'), at('gone/three'));
    await asksIn(clone('clients/storefront'));
    expect(onlyProposal()).toMatchObject({ project: at('clients/storefront'), sessions: 4 });
  });

  test("takes in an app's deleted workspaces by their path, where the records name no remote", async () => {
    const shop = clone('shop');
    await asksIn(...['lima', 'oslo', 'rome'].map((name) => at(`conductor/workspaces/shop/${name}`)));
    expect(onlyProposal().project).toBe(shop);
  });

  test.each([REMOTE, null])('outlasts a rename between harvests, with the remote %s', async (remote) => {
    const shop = clone('shop', remote);
    await asksIn(shop, shop);
    const store = rename(shop, 'store');
    await asksIn(store);
    expect(onlyProposal()).toMatchObject({ project: store, sessions: 3 });
  });

  test('outlasts a move to another disk, and a rename of both folder and remote', async () => {
    await asksIn(clone('shop', null));
    fs.cpSync(at('shop'), at('moved'), { recursive: true });
    fs.rmSync(at('shop'), { recursive: true });
    await asksIn(at('moved'));
    sandbox.git(rename(at('moved'), 'store'), 'remote', 'add', 'origin', REMOTE);
    await asksIn(at('store'));
    expect(projects()).toEqual([at('store')]);
  });

  test('keeps its verdict, signals and undo through a rename and the loss of the index', async () => {
    const shop = clone('shop');
    await asksIn(shop, shop, shop);
    const { id } = onlyProposal();
    const file = path.relative(shop, apply());
    const store = rename(shop, 'store');
    await asksIn(store);
    for (const isIndexLost of [false, true]) {
      if (isIndexLost) removeIndex(sandbox.home);
      await harvest(sandbox.pantry);
      expect(onlyProposal()).toMatchObject({ id, project: store, status: 'accepted', sessions: 4 });
      expect(board().outcomes.find(({ event }) => event === 'accepted')?.project).toBe(store);
      expect(unique(listSignals(sandbox.pantry, {}).signals.map(({ project }) => project))).toEqual([store]);
    }
    undoApply(sandbox.pantry, id);
    expect(fs.existsSync(path.join(store, file))).toBe(false);
  });
});

test.each([
  ['that committed those edits then', '2026-03-02T12:00:00Z', 'store'],
  ['that has the same files from another time', '2026-02-01T12:00:00Z', null],
])('a folder that was gone at the first harvest, and a later checkout %s', async (_, date, project) => {
  const store = clone('store');
  const files = ['src/basket.ts', 'src/mailer.ts'];
  for (const file of files) sandbox.write(path.join(store, file), 'export {};\n');
  sandbox.git(store, 'add', '.');
  const env = { ...sandbox.pantry.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  expect(gitSync({ cwd: store, env }, ['commit', '--message=Work'])).not.toBeNull();
  for (const file of files) {
    const edit = { type: 'edit', path: path.join(at('shop'), file) } as const;
    await sandbox.writeSession(sessionOn(++day, at('shop'), OPENINGS[day] ?? '', edit, REQUEST));
  }
  await asksIn(store);
  expect(onlyProposal()).toMatchObject({ project: project && at(project), sessions: 3 });
});

test('a record inside a checkout keeps its verdict when the checkout is renamed', async () => {
  const shop = clone('shop');
  await asksIn(shop, shop, shop);
  await connect(sandbox.pantry, locateProject(shop), {});
  const { id } = decide(sandbox.pantry, { id: onlyProposal().id, verdict: 'reject' });
  const store = rename(shop, 'store');
  await asksIn(store, clone('spare'));
  expect(onlyProposal()).toMatchObject({ id, project: store, status: 'rejected', sessions: 5 });
  expect(board().plans[0]?.file).toContain(store);
  expect(fs.existsSync(shop)).toBe(false);
});

describe('two projects', () => {
  test.each([
    ['a fork and its source', 'https://example.com/dev/shop.git', REMOTE],
    ['copies of a template with no remote', null, null],
  ])('are %s, though name and first commit are the same', async (_, one, other) => {
    const folders = [clone('a/shop', one), clone('b/shop', other)];
    if (one) sandbox.git(at('a/shop'), 'remote', 'add', 'upstream', REMOTE);
    await asksIn(...folders);
    expect(projects()).toEqual(folders);
  });

  test("are two histories that took turns at one remote's name", async () => {
    const folders = [clone('new', REMOTE, sandbox.makeRepository('other')), clone('old')];
    await asksIn(...folders);
    expect(projects()).toEqual(folders);
  });

  test('are a template and its clone, once that has a remote of its own', async () => {
    const folders = [clone('base'), clone('site')];
    await asksIn(...folders);
    sandbox.git(at('site'), 'remote', 'set-url', 'origin', 'https://example.com/acme/site');
    await asksIn(at('site'));
    expect(projects()).toEqual(folders);
  });

  test('are a deleted worktree and a trusted namesake with another remote', async () => {
    const shop = clone('shop');
    sandbox.write('.codex/config.toml', `[projects.${JSON.stringify(shop)}]\ntrust_level = "trusted"\n`);
    await asksCodexIn('https://example.com/rival/shop', at('.codex/worktrees/a0f3/shop'));
    expect(projects()).toEqual([at('.codex/worktrees/a0f3/shop')]);
  });
});

describe('a mark follows the repository', () => {
  test.each(['excluded', 'private'])('%s: to a clone, a deleted worktree and a new name', async (mark) => {
    const shop = clone('shop');
    sandbox.configure({ projects: { '~/shop': { [mark]: true } } });
    await asksIn(clone('app2'));
    await asksCodexIn(REMOTE, at('gone/one'));
    await asksIn(rename(shop, 'store'));
    const holding = filesHolding(sandbox.home, 'GraphQL');
    expect(mark === 'private' ? holding.filter((file) => !/^(index|history)\.db/.test(file)) : holding).toEqual([]);
    expect(listSessions(sandbox.pantry).total).toBe(mark === 'private' ? 3 : 0);
  });

  test('and so does forgetting', async () => {
    await asksIn(clone('app1'), clone('app2'), at('app2'));
    await forget(sandbox.pantry, { project: at('app1') });
    await asksIn(clone('app3'));
    expect(projects()).toEqual([]);
    expect(filesHolding(sandbox.home, 'GraphQL')).toEqual([]);
  });
});

test.each([
  [null, 'open', 'app3'],
  ['reject', 'rejected', null],
  ['accept', 'accepted', null],
] as const)('an upgrade keeps a user-wide proposal of three clones: verdict %s', async (verdict, status, project) => {
  // With remotes of their own they are read as the earlier release read them.
  const clones = ['app1', 'app2', 'app3'].map((name) => clone(name, `https://example.com/${name}`));
  await asksIn(...clones);
  const { id } = onlyProposal();
  if (verdict) decide(sandbox.pantry, { id, verdict });
  for (const folder of clones) sandbox.git(folder, 'remote', 'set-url', 'origin', REMOTE);
  fs.rmSync(path.join(sandbox.home, 'repositories.json'));
  openIndex(sandbox.pantry).$client.exec('UPDATE sources SET version = 0');

  await harvest(sandbox.pantry);
  expect(onlyProposal()).toMatchObject({ id, status, project: project && at(project), projects: [at('app3')] });
});
