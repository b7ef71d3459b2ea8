import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { sessions } from '@/db/schema';
import { Repository } from '@/e2e/support/repository';
import { list, namesOf, tidyAll, whyKept, whyRefused } from '@/e2e/support/tidying';
import { DAY } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';

let repo: Repository;
const inside = (file: string) => path.join(repo.cwd, file);
const filler = (bytes: number) => 'x'.repeat(bytes);

beforeEach(() => {
  repo = new Repository();
  repo.write({ 'node_modules/a/index.js': filler(3000) });
});

test('known caches go, largest first, however they are ignored', async () => {
  repo.commit({
    '.gitignore': 'node_modules\ntarget/\n*.pyc\ndist\n.env\n',
    'engine/Cargo.toml': '',
    'tool/pyproject.toml': '',
    'tool/main.py': '',
  });
  repo.write({
    'engine/target/debug/app': filler(4000),
    'tool/.venv/.gitignore': '*',
    'tool/.venv/lib/big.py': filler(1999),
    'tool/__pycache__/main.pyc': filler(1000),
    'dist/index.html': 'by hand',
    '.env': 'KEY=1',
  });
  const report = await tidyAll(repo);
  expect(namesOf(report.items)).toEqual(['engine/target', 'node_modules', 'tool/.venv', 'tool/__pycache__']);
  expect(report.freed).toBe(10_000);
  expect(repo.git('status', '--short', '--ignored')).toBe('!! .env\n!! dist/');
});

test('dependencies start unticked in a project that had a commit or a session this week', async () => {
  repo.write({ '.next/build': 'x' });
  const ticks = async () => (await list(repo)).items.map(({ ticked }) => ticked);
  expect(await ticks()).toEqual([false, true]);
  repo.sandbox.setNow(Date.now() + 8 * DAY);
  expect(await ticks()).toEqual([true, true]);
  const row = { harness: 'any', id: 'one', project: repo.cwd, scripted: false, startedAt: 0 };
  openIndex(repo.sandbox.pantry)
    .insert(sessions)
    .values({ ...row, lastAt: Date.now() + 2 * DAY })
    .run();
  expect(await ticks()).toEqual([false, true]);
});

describe.each([
  ['target', 'deploy/app-keypair.json', 'deploy/'],
  ['target', 'results.csv', 'results.csv'],
  ['target', 'release/signing.pem', 'release/signing.pem'],
  ['venv', '.env', '.env'],
  ['venv', 'train.py', 'train.py'],
  ['.next', 'cache/uploads.sqlite', 'cache/uploads.sqlite'],
])('%s with %s in it', (cache, file, named) => {
  const addStray = () => repo.write({ [`${cache}/${file}`]: 'mine' });
  const listed = async () => (await list(repo)).items.find(({ name }) => name === cache);
  beforeEach(() => {
    repo.commit({ '.gitignore': 'node_modules\n.next\ntarget\nvenv\n', 'Cargo.toml': '', 'pyproject.toml': '' });
    const made = [
      'target/.rustc_info.json',
      'target/release/app',
      'target/debug/build/a-1/out/table.csv',
      '.next/BUILD_ID',
    ];
    for (const each of [...made, 'venv/pyvenv.cfg', 'venv/lib/site-packages/certifi/cacert.pem'])
      repo.write({ [each]: '' });
    repo.sandbox.setNow(Date.now() + 8 * DAY);
  });

  test('starts unticked, says why, and goes if the owner ticks it', async () => {
    expect(await listed()).toMatchObject({ ticked: true });
    addStray();
    expect(await listed()).toMatchObject({ ticked: false, reason: expect.stringContaining(`lost (${named})`) });
    await tidyAll(repo);
    expect(repo.has(cache)).toBe(false);
  });

  test('is refused if that came after the listing', async () => {
    expect(whyRefused(await tidyAll(repo, addStray), cache)).toContain(named);
    expect(repo.read(`${cache}/${file}`)).toBe('mine');
  });
});

test('a package that was edited after its install is named', async () => {
  repo.write({
    'node_modules/.package-lock.json': '{}',
    'node_modules/.vite/deps.js': '',
    'node_modules/b/README.md': '',
  });
  for (const file of ['.package-lock.json', 'b/README.md']) fs.utimesSync(inside(`node_modules/${file}`), 1, 1);
  expect((await list(repo)).items[0]?.reason).toContain('lost (a/index.js)');
});

function trackPatch(): void {
  repo.write({ 'node_modules/patch.js': 'mine' });
  repo.git('add', '--force', 'node_modules/patch.js');
  repo.commit({});
}

function replaceWithLink(): void {
  const elsewhere = path.join(repo.sandbox.root, 'elsewhere');
  fs.renameSync(inside('node_modules'), elsewhere);
  fs.symlinkSync(elsewhere, inside('node_modules'));
}

describe.each<[string, () => unknown, RegExp]>([
  ['has no manifest beside it', () => repo.commit({ 'package.json': null }), /no manifest/],
  ['holds a tracked file', trackPatch, /tracked file/],
  ['holds a repository', () => repo.git('init', '--quiet', 'node_modules/a/fork'), /nested repository/],
  ['holds a bare repository', () => repo.git('init', '--quiet', '--bare', 'node_modules/a/b'), /nested repository/],
  ['holds a worktree', () => repo.git('worktree', 'add', '--detach', 'node_modules/tree'), /nested repository/],
  ['is a link', replaceWithLink, /link/],
])('a folder that %s', (_, arrange, reason) => {
  test('is kept', async () => {
    arrange();
    expect(whyKept(await list(repo), 'node_modules')).toMatch(reason);
  });

  test('is refused if that came after the listing', async () => {
    expect(whyRefused(await tidyAll(repo, arrange), 'node_modules')).toMatch(reason);
    expect(repo.has('node_modules/a/index.js')).toBe(true);
  });
});

test('a folder that git no longer ignores is refused', async () => {
  const report = await tidyAll(repo, () => repo.write({ '.gitignore': '' }));
  expect(whyRefused(report, 'node_modules')).toContain('does not ignore');
});

test('a link on the way to a cache is not followed', async () => {
  repo.commit({ 'web/package.json': '{}' });
  repo.write({ 'web/.next/build': 'x' });
  const elsewhere = path.join(repo.sandbox.root, 'elsewhere');
  await tidyAll(repo, () => [fs.renameSync(inside('web'), elsewhere), fs.symlinkSync(elsewhere, inside('web'))]);
  expect(repo.has(path.join(elsewhere, '.next/build'))).toBe(true);
});

test('what a link inside a cache leads to is neither counted nor deleted', async () => {
  const shared = repo.sandbox.write('shared/library.js', filler(9000));
  fs.symlinkSync(path.dirname(shared), inside('node_modules/linked'));
  fs.linkSync(shared, inside('node_modules/hard.js'));
  expect((await tidyAll(repo)).freed).toBe(3000);
  expect([repo.has('node_modules'), repo.has(shared)]).toEqual([false, true]);
});

test.each([
  ['is installed in', 'PANTRY_SIGNALS_ROOT', 'node_modules/pantry-signals'],
  ['runs from the checkout of', 'PANTRY_SIGNALS_ROOT', '.'],
  ['keeps its data in', 'PANTRY_SIGNALS_HOME', 'node_modules/data'],
])('a cache that the product %s is kept', async (_, variable, place) => {
  repo.env[variable] = inside(place);
  expect(whyKept(await list(repo), 'node_modules')).toContain('running');
});
