import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { isOnPath } from '@/lib/base/on-path';
import { launcherFile } from '@/lib/core/pantry/launcher';
import { isRecordFile } from '@/lib/core/record/file-names';
import { hasHooks } from '@/lib/harness/harness';
import { siteOf } from '@/lib/setup/connect/site';
import { logSignal } from '@/lib/signals/ledger/log-signal';
import { packageRoot } from '../support/environment';
import { Workplace } from '../support/workplace';

const ALL = ['--harness', harnesses.map(({ id }) => id).join(',')];

/** Every file and folder under these, but for the data folder, git's objects and the record. */
function snapshot(...folders: string[]) {
  const files = folders.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name)),
  );
  const kept = files.filter(
    (file) => !/\.pantry-signals(\/|$)|\.git\/(objects|index)|\/(signals|plans)(\/|$)/.test(file),
  );
  return Object.fromEntries(
    kept.map((file) => [file, fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : 'folder']),
  );
}

async function jsonSettings({ sandbox, location }: Workplace): Promise<string[]> {
  const connectors = await Promise.all(harnesses.filter(hasHooks).map((harness) => harness.connector()));
  const site = siteOf(sandbox.pantry, location);
  return connectors
    .flatMap((connector) => connector.registrations(site).map(({ file }) => file))
    .filter((file) => file.endsWith('.json'));
}

test('without a yes, init shows its diff and writes nothing', () => {
  const place = new Workplace();
  const before = snapshot(place.sandbox.root);
  expect(place.run('init', ...ALL, '--dry-run')).toMatchObject({ status: 0, stdout: expect.stringContaining('+++ ') });
  expect(place.run('init', ...ALL)).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') });
  expect(place.run('init', '--harness', 'emacs', '--yes').status).toBe(2);
  expect(snapshot(place.sandbox.root)).toEqual(before);
  expect(fs.existsSync(place.sandbox.home)).toBe(false);
});

test("init's preview counts the record's files, however many sessions there are", () => {
  const place = new Workplace();
  for (const session of ['one', 'two', 'three'])
    place.run('signal', '--kind', 'loop', '--session', session, '--harness', harnesses[0].id, 'skipped');
  const moves = place.run('init', ...ALL, '--dry-run').stdout.match(/ → signals.*/g);
  expect(moves).toEqual([' → signals (3 files)']);
});

test('init connects the harnesses that have been used, and no others', async () => {
  const place = new Workplace();
  const last = harnesses.filter(hasHooks).at(-1);
  fs.mkdirSync((await last.connector()).traces(siteOf(place.sandbox.pantry, place.location))[0], { recursive: true });
  expect(place.init()).toMatchObject({ harnesses: [last.id] });
});

test('init changes nothing the second time, commits no machine path, and uninstall leaves only the record', () => {
  const place = new Workplace();
  const { sandbox, project } = place;
  place.write('AGENTS.md', '# Rules');
  const before = snapshot(sandbox.root);
  place.init(...ALL, '--no-private');
  expect(place.init(...ALL).changes).toEqual([]);
  const visible = sandbox.git(project, 'ls-files', '--others', '--exclude-standard').split('\n');
  expect(visible.filter((file) => file.endsWith('tidy/SKILL.md'))).not.toEqual([]);
  for (const file of visible) expect(place.read(file), file).not.toContain(sandbox.root);
  const mergesAsUnion = (file: string) => sandbox.git(project, 'check-attr', 'merge', file).endsWith('union');
  const logs = ['signals/outcomes.jsonl', 'signals/2026-03-01-one.jsonl', 'plans/chat-2026-03-01-one.jsonl'];
  expect([...logs, 'signals/prices.jsonl', 'plans/roadmap.md'].filter(mergesAsUnion)).toEqual(logs);
  const isRecord = (file: string) => isRecordFile(file, { signals: 'signals', plans: 'plans' });
  expect([...visible, '.gitattributes'].filter(isRecord)).toEqual(['plans/.gitattributes', 'signals/.gitattributes']);

  const signal = {
    kind: 'loop',
    session: 'one',
    harness: harnesses[0].id,
    source: 'hook',
    pattern: 'skipped',
  } as const;
  logSignal(sandbox.pantry, place.location, signal);
  expect(place.run('uninstall').status).toBe(1);
  expect(place.run('uninstall', '--yes').status).toBe(0);
  expect(snapshot(sandbox.root)).toEqual(before);
  expect(place.signals()).toHaveLength(1);
});

test('settings keep their comments, modes and links, and what the owner adds later', async () => {
  const place = new Workplace();
  const files = await jsonSettings(place);
  const targets = files.map((file, index) => {
    const target = place.sandbox.write(`dotfiles/${index}.json`, '{\n  // Mine\n  "theme": "dark"\n}\n');
    fs.chmodSync(target, 0o640);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.symlinkSync(target, file);
    return target;
  });
  place.init(...ALL);
  for (const target of targets) {
    expect(fs.readFileSync(target, 'utf8')).toContain('pantry-signals');
    fs.writeFileSync(target, fs.readFileSync(target, 'utf8').replace('"dark"', '"light"'));
  }
  place.run('uninstall', '--yes');
  for (const file of files) {
    expect(fs.readFileSync(file, 'utf8')).toBe('{\n  // Mine\n  "theme": "light"\n}\n');
    expect([fs.lstatSync(file).isSymbolicLink(), fs.statSync(file).mode & 0o777]).toEqual([true, 0o640]);
  }
});

test('init says so if agents will not find the command', () => {
  const place = new Workplace();
  const { sandbox } = place;
  const folders = (sandbox.env.PATH ?? '').split(path.delimiter);
  sandbox.env.PATH = folders.filter((PATH) => !isOnPath({ env: { PATH } }, 'pantry-signals')).join(path.delimiter);
  expect(place.run('init', ...ALL, '--yes').stdout).toContain('not on the PATH');
  sandbox.env.PATH += path.delimiter + path.dirname(sandbox.write('bin/pantry-signals', ''));
  expect(place.run('init', ...ALL, '--yes').stdout).not.toContain('not on the PATH');
});

test('init renews a hook where it stands', async () => {
  const place = new Workplace();
  place.init(...ALL);
  const files = (await jsonSettings(place)).filter((file) => fs.readFileSync(file, 'utf8').includes('"matcher"'));
  const texts = () => files.map((file) => fs.readFileSync(file, 'utf8'));
  const current = texts();
  for (const file of files) fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"matcher": "', '$&Old|'));
  expect(place.init(...ALL).changes).not.toEqual([]);
  expect(texts()).toEqual(current);
});

test('one file that does not parse stops init before any is written', async () => {
  const place = new Workplace();
  const broken = place.sandbox.write((await jsonSettings(place)).at(-1), '{\n  "a": 1\n  "b": 2\n}');
  const before = snapshot(place.sandbox.root);
  expect(place.run('init', ...ALL, '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${broken}, line 3`),
  });
  expect(snapshot(place.sandbox.root)).toEqual(before);
});

test('user-wide entries stay until the last project leaves', () => {
  const shop = new Workplace();
  const blog = new Workplace(shop.sandbox, 'blog');
  const before = snapshot(shop.sandbox.userHome);
  for (const place of [shop, blog]) place.init(...ALL);
  shop.run('uninstall', '--yes');
  expect(blog.init(...ALL).changes).toEqual([]);
  blog.run('uninstall', '--yes');
  expect(snapshot(shop.sandbox.userHome)).toEqual(before);
});

test("the record moves in whole, --private hides it from git, and the owner's tidy skill is left alone", async () => {
  const place = new Workplace();
  const { sandbox, project } = place;
  for (const n of [1, 2, 3]) {
    const text = `update the changelog in ${project}/docs and bump the version`;
    await sandbox.writeSession({
      id: `s${n}`,
      cwd: project,
      steps: [{ at: Date.now() - n * 1000, type: 'prompt', form: 'prompt', text }],
    });
  }
  sandbox.json(['harvest']);
  const [{ id }] = sandbox.json<{ id: string }[]>(['proposals']);
  sandbox.json(['verdict', id, 'accept']);
  const state = () => [
    sandbox.json(['outcomes']),
    sandbox.json<{ status: string }[]>(['proposals', '--all']).map(({ status }) => status),
  ];
  const before = state();
  const skill = `${harnesses[0].projectPlaces.skills[0]}/tidy/SKILL.md`;
  place.write(skill, 'Mine');

  place.init(...ALL, '--private');
  expect(place.signals()).toHaveLength(3);
  expect(place.read('signals/outcomes.jsonl')).toContain('accepted');
  expect(place.read(`plans/proposed/${id}.md`)).toContain('changelog');
  expect(place.read(`plans/proposed/${id}.md`) + place.read('signals/outcomes.jsonl')).not.toContain(sandbox.root);
  expect(JSON.stringify(place.signals())).not.toContain(sandbox.root);
  expect(place.read(skill)).toBe('Mine');
  expect(sandbox.git(project, 'status', '--porcelain', '--untracked-files=all')).toBe(`?? ${skill}`);
  for (const name of fs.readdirSync(sandbox.home))
    if (name.startsWith('index.db')) fs.rmSync(path.join(sandbox.home, name));
  expect(state()).toEqual(before);
});

test('when the install is gone, hooks end in silence, doctor gives the fix, and init mends it', () => {
  const place = new Workplace();
  place.init('--harness', harnesses[0].id);
  const launcher = launcherFile(place.sandbox.home);
  fs.writeFileSync(launcher, fs.readFileSync(launcher, 'utf8').replace(path.resolve(packageRoot), '/gone'));
  // No other install may be found on the PATH.
  place.sandbox.env.PATH = place.sandbox.env.PATH.split(path.delimiter)
    .filter((folder) => !fs.existsSync(path.join(folder, 'pantry-signals')))
    .join(path.delimiter);
  const hook = spawnSync(launcher, ['hook', harnesses[0].id], {
    env: place.sandbox.env,
    input: '{}',
    encoding: 'utf8',
  });
  expect(hook).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(place.run('doctor')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/does not run.*\n.*Fix: Run "pantry-signals init"/),
  });
  place.init('--harness', harnesses[0].id);
  expect(place.run('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('runs; never fired') });
});

test('a hook reads settings with comments, names a mistake in them, and survives bad input and a bad cache', () => {
  const place = new Workplace();
  place.init('--harness', harnesses[0].id);
  const config = path.join(place.sandbox.home, 'config.json');
  const hook = (input: string, env = {}) =>
    place.sandbox.run(['hook', harnesses[0].id], { cwd: place.project, input, env });
  expect(hook('{"secret')).toEqual({ status: 0, stdout: '', stderr: '' });
  const cache = path.join(place.sandbox.home, 'cache', 'hook.v8');
  fs.truncateSync(cache, 1000);
  expect(hook('[]').status).toBe(0);
  expect(fs.statSync(cache).size).toBeGreaterThan(1000);
  place.sandbox.write(config, '{\n // Mine\n "Gate": {"enabled": true,},\n}');
  expect(place.run('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('2 errors in 7 days') });
  place.sandbox.write(config, '{\n"gate": {"enabled": "yes"}}');
  expect(place.run('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('config.json, line 2') });
});
