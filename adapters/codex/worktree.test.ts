import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { jsonLines } from '@/e2e/support/store-reading';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from '@/lib/history/sessions/list';

const REMOTE = 'https://example.com/shop.git';
let sandbox: Sandbox;
let shop: string;

beforeEach(() => {
  sandbox = new Sandbox();
  shop = sandbox.makeRepository('shop');
  sandbox.git(shop, 'remote', 'add', 'origin', REMOTE);
  sandbox.makeRepository('blog');
});

async function projectOf(cwd: string, git?: object) {
  const header = { timestamp: '2026-03-01T10:00:00Z', type: 'session_meta', payload: { id: 't', cwd, git } };
  sandbox.write('.codex/sessions/rollout-t.jsonl', jsonLines([header]));
  await ingest(sandbox.pantry);
  return listSessions(sandbox.pantry).sessions[0]?.project;
}

test('a deleted worktree beside its repository is known by the remote', async () => {
  expect(await projectOf(path.join(sandbox.root, 'fix-cart', 'src'), { repository_url: REMOTE })).toBe(shop);
});

test('with no remote, it is known by the commit that it started from', async () => {
  const commit_hash = sandbox.git(shop, 'rev-parse', 'HEAD');
  expect(await projectOf(path.join(sandbox.root, 'fix-cart'), { commit_hash })).toBe(shop);
});

test('a deleted worktree of the desktop app goes to the trusted project of that name', async () => {
  sandbox.write('.codex/config.toml', `[projects.${JSON.stringify(shop)}]\ntrust_level = "trusted"\n`);
  expect(await projectOf(path.join(sandbox.userHome, '.codex', 'worktrees', '44be', 'shop'))).toBe(shop);
});

test('a deleted folder of another repository stays a project by its path', async () => {
  const gone = path.join(sandbox.root, 'shop-admin');
  expect(await projectOf(gone, { repository_url: 'https://example.com/shop-admin.git' })).toBe(gone);
});
