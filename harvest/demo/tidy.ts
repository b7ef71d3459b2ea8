import fs from 'node:fs';
import path from 'node:path';
import { writeFile } from '@/lib/base/files/write';
import { registerProject } from '@/lib/core/record/record';
import type { DemoScene, DemoStage } from './stage';

const MEGABYTE = 1_000_000;

/** A file of this length, which on most disks takes no room. */
function bulk(file: string, megabytes: number): void {
  writeFile(file, '', { fsync: false });
  fs.truncateSync(file, megabytes * MEGABYTE);
}

/** A repository of its own, since merges in another would change what that one's tasks have proved. */
function stageStorefront(stage: DemoStage): void {
  const project = path.join(stage.userHome, 'code', 'storefront');
  const remote = path.join(stage.userHome, 'remotes', 'storefront.git');
  const git = (...args: string[]) => stage.git(project, ...args);
  for (const place of [[project], ['--bare', remote]]) {
    stage.git(stage.userHome, 'init', '--quiet', '--initial-branch=main', ...place);
  }
  const steps = [{ name: 'Repack the repository', commands: ['git gc --quiet'] }];
  stage.commit(project, 'Start', {
    'package.json': '{ "name": "storefront", "private": true }\n',
    '.gitignore': 'node_modules/\n.next/\n.env\n',
    '.pantry-signals.json': `${JSON.stringify({ v: 1, tidy: { steps } }, null, 2)}\n`,
  });

  const worktree = (branch: string, megabytes: number) => {
    const folder = path.join(stage.userHome, 'code', `storefront-${branch}`);
    git('worktree', 'add', '--quiet', '-b', branch, folder);
    stage.commit(folder, `Add ${branch}`, { [`src/${branch}.ts`]: `export const name = '${branch}';\n` });
    bulk(path.join(folder, 'node_modules', 'next', 'next.node'), megabytes);
    const made = new Date(stage.daysAgo(9));
    fs.utimesSync(path.join(folder, '.git'), made, made);
    return folder;
  };
  const merge = (branch: string) => git('merge', '--quiet', '--no-ff', '--no-edit', branch);

  worktree('gift-cards', 84);
  git('merge', '--quiet', '--squash', 'gift-cards');
  stage.commit(project, 'Add gift cards');
  worktree('dark-mode', 61);
  merge('dark-mode');
  writeFile(path.join(worktree('payments', 1), '.env'), 'PAYMENTS_MODE=test\n');
  merge('payments');
  worktree('search', 1);
  git('branch', 'fix-typos');

  git('remote', 'add', 'origin', remote);
  git('push', '--quiet', 'origin', 'main', 'gift-cards', 'search');
  bulk(path.join(project, 'node_modules', 'next', 'next.node'), 78);
  bulk(path.join(project, '.next', 'cache', 'webpack.bin'), 37);
  registerProject(stage.pantryAt(stage.now), project);
}

export const stageTidy: DemoScene = (stage) => {
  stageStorefront(stage);
  bulk(path.join(stage.project('shop'), '.next', 'cache', 'webpack.bin'), 52);
  bulk(path.join(stage.project('billing-api'), '.venv', 'lib', 'packages.bin'), 29);
};
