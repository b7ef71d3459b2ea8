import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { Timeline } from '@/e2e/support/timeline';
import { harvest } from '@/harvest/run/harvest';
import { isMarked } from './config';

let sandbox: Sandbox;
const at = (folder: string) => path.join(sandbox.userHome, folder);

beforeEach(() => {
  sandbox = new Sandbox();
  sandbox.write('clients/acme/README.md', '');
  fs.symlinkSync(at('clients'), at('work'));
});

test.each([
  '~/clients',
  ' ~/clients/ ',
  '$HOME/clients',
  '$'.concat('{HOME}/clients/acme'),
  '~/work',
  '~/work/acme',
  'acme',
  'clients/acme',
  '~/clients/*',
  '~/work/a*',
  '~/**/{acme,initech}',
  '*cme',
])('a mark on %j covers the project and its folders, by any path, and no other', (key) => {
  sandbox.configure({ projects: { [key]: { excluded: true } } });
  const marked = (folder: string) => isMarked(sandbox.pantry, at(folder), 'excluded');
  expect(['clients/acme', 'clients/acme/gone', 'work/acme'].map(marked)).toEqual([true, true, true]);
  expect(['clients-old/acme2', 'blog', ''].map(marked)).toEqual([false, false, false]);
  expect(isMarked(sandbox.pantry, at('clients/acme'), 'private')).toBe(false);
});

test('a private folder in a repository makes the repository private', () => {
  const project = sandbox.makeRepository('mono', { 'diary/a.md': '' });
  sandbox.configure({ projects: { [path.join(project, 'diary')]: { private: true } } });
  expect(isMarked(sandbox.pantry, project, 'private')).toBe(true);
});

test.each([
  [{ projects: { '~/clients': { exclude: true } } }, '"exclude" does nothing for "~/clients"'],
  [{ projects: { '~/clients': { deny: ['Initech'] } } }, '"deny" does nothing'],
  [{ projects: { '$WORK/acme': { excluded: true } } }, '"$WORK/acme" in "projects" holds a variable'],
  [{ projects: { '../acme': { excluded: true } } }, '"../acme" in "projects" is relative'],
  ...['exclude', 'excluded', 'Private', 'project', 'denied', 'denylist', 'dney'].map((key): [object, string] => [
    { [key]: ['~/clients'] },
    `"${key}" is no setting`,
  ]),
])('%j is refused by name', (config, message) => {
  sandbox.configure(config);
  expect(() => sandbox.pantry).toThrow(message);
});

test('other unknown keys pass', () => {
  sandbox.configure({ $schema: '', tidy: {}, profile: 'a', Deny: ['Initech'], projects: { '~/a': { '//': 'mine' } } });
  expect(sandbox.pantry.config.deny).toEqual(['Initech']);
});

test.each(['deny', 'excluded', 'private', 'projects'])("%s in a project's settings is refused by name", async (key) => {
  const timeline = new Timeline(sandbox);
  sandbox.write(path.join(timeline.project, '.pantry-signals.json'), JSON.stringify({ [key]: true }));
  await timeline.session(['Reindex the catalogue']);
  expect(JSON.stringify((await harvest(sandbox.pantry)).problems)).toContain(`${key}\\" has no effect in this file`);
});
