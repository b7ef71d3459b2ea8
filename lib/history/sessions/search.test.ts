import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from './list';
import { listProjects, resolveProject } from './projects';
import { searchPrompts } from './search';
import { turnsAround } from './turns';

const sandbox = new Sandbox();
await sandbox.writeSession(
  sessionOn(
    1,
    '/srv/shop',
    'Update the changelog',
    'añade 100% de cobertura',
    '请更新变更日志',
    'fix cart.js',
    'thanks',
    'Move the ÉCOLE table to\nClickHouse',
  ),
);
await sandbox.writeSession(sessionOn(2, '/srv/blog', `${'filler '.repeat(100)}the changelog is stale`));
await sandbox.writeSession(sessionOn(3, '/srv/hidden', 'changelog'));
await ingest(sandbox.pantry);
sandbox.configure({ projects: { '/srv/hidden': { excluded: true } } });
const { pantry } = sandbox;

test.each([
  ['CHANGEL update', ['Update the changelog']],
  ['anade', ['añade 100% de cobertura']],
  ['%', ['añade 100% de cobertura']],
  ['变更', ['请更新变更日志']],
  ['cart.js', ['fix cart.js']],
  ['changelog OR thanks', []],
  [' ', []],
  ['house', ['Move the ÉCOLE table to\nClickHouse']],
  ['école', ['Move the ÉCOLE table to\nClickHouse']],
  ['“table to click”', ['Move the ÉCOLE table to\nClickHouse']],
  ['"update the" log', ['Update the changelog']],
  ['"changelog update"', []],
])('searching for %j finds %j', (query, excerpts) => {
  expect(searchPrompts(pantry, query).hits.map(({ excerpt }) => excerpt)).toEqual(excerpts);
});

test('hits come newest first, a page at a time, without excluded projects', () => {
  expect(searchPrompts(pantry, 'changelog', { limit: 1 })).toMatchObject({
    total: 2,
    hits: [{ project: '/srv/blog', excerpt: expect.stringMatching(/^….*changelog is stale$/) }],
  });
  expect(searchPrompts(pantry, 'changelog', { offset: 1 }).hits).toMatchObject([{ project: '/srv/shop' }]);
});

test('no query is an error', () => {
  const syntax = fc
    .array(fc.constantFrom('"', '*', 'NEAR', '(', ':', '^', '-', "'", ' ', '\0', 'a', 'ª'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.oneof(syntax, fc.string({ unit: 'binary' })), (query) => searchPrompts(pantry, query).total >= 0),
    { seed: 3 },
  );
});

test('the turns around a time are in order, with the one asked for marked', () => {
  const [{ harness = '', id = '' } = {}] = listSessions(pantry, { project: '/srv/shop' }).sessions;
  const turns = turnsAround(pantry, { harness, session: id, at: '2026-03-01T10:00:03Z' }, 1);
  expect(turns.map(({ text, isMatch }) => [text, isMatch])).toEqual([
    ['请更新变更日志', false],
    ['fix cart.js', true],
    ['thanks', false],
  ]);
});

test('projects are listed with their marks, and found by name', () => {
  expect(listProjects(pantry).map(({ name, excluded }) => [name, excluded])).toEqual([
    ['blog', false],
    ['hidden', true],
    ['shop', false],
  ]);
  expect(resolveProject(pantry, 'shop')).toBe('/srv/shop');
});
