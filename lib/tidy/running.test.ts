import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { list, tidyAll, whyKept, whyRefused } from '@/e2e/support/tidying';
import { readFromLsof } from './running';

let repo: Repository;
const OPEN_TRACE = 'fs.openSync(".next/trace")';

async function serve(cwd: string, script = '') {
  const server = spawn(process.execPath, ['-e', `${script}; console.log(); process.stdin.resume()`], { cwd });
  onTestFinished(() => void server.kill());
  await once(server.stdout, 'data');
  return server;
}

beforeEach(() => {
  repo = new Repository();
  repo.write({ '.next/trace': 'x' });
});

test('a cache in which a program has a file open is kept, also if it started after the listing', async () => {
  expect(whyRefused(await tidyAll(repo, () => serve(repo.cwd, OPEN_TRACE)), '.next')).toContain('is in use');
  expect(whyKept(await list(repo), '.next')).toContain('is in use');
});

test('a cache beside a running server is refused, and then starts unticked', async () => {
  expect(whyRefused(await tidyAll(repo, () => serve(repo.cwd)), '.next')).toContain('may be in use');
  expect((await list(repo)).items).toMatchObject([{ name: '.next', ticked: false }]);
});

test('a worktree in which a program runs is kept, also if it started after the listing', async () => {
  const [busy, idle] = [repo.worktree('done-too'), repo.worktree('done')];
  expect(whyRefused(await tidyAll(repo, () => serve(busy)), busy)).toContain('is in use');
  expect([whyKept(await list(repo), busy), repo.has(idle)]).toEqual([expect.stringContaining('is in use'), false]);
});

test.skipIf(spawnSync('lsof', ['-v']).error)('lsof tells the same where there is no /proc', async () => {
  const { pid } = await serve(repo.cwd, OPEN_TRACE);
  expect((await readFromLsof({ env: process.env })).find((program) => program.pid === pid)).toMatchObject({
    parent: process.pid,
    cwd: repo.cwd,
    paths: expect.arrayContaining([path.join(repo.cwd, '.next/trace')]),
  });
});
