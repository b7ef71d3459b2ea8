import { beforeEach, describe, expect, it } from 'vitest';
import { edited, failed, LessonProject, passed, said } from '@/e2e/support/lessons';
import type { Happening } from '@/lib/harness/store';
import { listProposals } from '@/lib/signals/proposals/list';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject();
});

const NO_TABLE = 'SqliteError: no such table: users';
const error = failed('npm test', NO_TABLE);
const fixed = [error, passed('npm run migrate'), passed('npm test')];

async function lessonsFrom(script: (session: number) => Happening[], sessions = 3) {
  for (let n = 0; n < sessions; n++) await project.session(`s${n}`, [said('hi'), ...script(n)], { hooks: false });
  await project.harvest();
  return listProposals(project.pantry).filter(({ change }) => change.type === 'lesson');
}

describe('an error that is fixed in three sessions', () => {
  it('becomes one lesson, with the steps that the sessions share', async () => {
    const lessons = await lessonsFrom((n) => [
      failed(`cd ${project.cwd} && npm test 2>&1`, NO_TABLE),
      passed('rm -rf node_modules'),
      error,
      passed('cat package.json'),
      edited(`src/file-${'abc'[n]}.ts`),
      ...fixed.slice(1),
    ]);
    expect(lessons).toMatchObject([{ kind: 'loop', sessions: 3, project: project.cwd }]);
    expect(lessons[0]?.change).toEqual({
      type: 'lesson',
      text: `When \`npm test\` fails with \`${NO_TABLE}\`, run \`npm run migrate\`.`,
      triggers: { errors: [NO_TABLE], files: [], commands: [], topics: [] },
    });
  });

  it.each<[string, () => Happening[]]>([
    ['put `DB=test` before `npm`', () => [error, passed('DB=test npm test')]],
    ['use `pnpm` instead of `npm`', () => [error, passed('pnpm test')]],
    ['add `--runInBand` to `npm test`', () => [error, passed('npm test -- --runInBand')]],
    ['run `npm run migrate`', () => [error, passed('npm run migrate && npm test')]],
    ['run `./bin/seed`', () => [error, passed(`${project.cwd}/bin/seed`), passed('npm test')]],
    ['run it from `./api` in the project', () => [error, passed(`cd ${project.cwd}/api && npm test`)]],
  ])('is taught as "%s"', async (fix, script) => {
    expect((await lessonsFrom(script))[0]?.draft).toContain(`, ${fix}.`);
  });

  it('names the whole script that failed', async () => {
    const error = failed('pnpm test:e2e', 'Error: connect ECONNREFUSED 127.0.0.1:5432');
    const [lesson] = await lessonsFrom(() => [error, passed('docker compose up -d db'), passed('pnpm test:e2e')]);
    expect(lesson?.draft).toContain('When `pnpm test:e2e` fails');
  });

  it('makes two lessons when one message has two causes', async () => {
    const lessons = await lessonsFrom(
      (n) => [
        failed('npm start', `Error: connect ECONNREFUSED 127.0.0.1:${n % 2 ? 5432 : 6379}`),
        passed(`docker compose up -d ${n % 2 ? 'db' : 'redis'}`),
        passed('npm start'),
      ],
      6,
    );
    expect(lessons.map(({ draft }) => draft).sort()).toEqual([
      expect.stringMatching(/5432.*db/),
      expect.stringMatching(/6379.*redis/),
    ]);
  });

  it('is not proposed when a lesson covers it', async () => {
    project.lesson('K-0001', 'Migrate.', { triggers: { errors: ['no such table'] } });
    expect(await lessonsFrom(() => fixed)).toEqual([]);
  });
});

it.each<[string, (session: number) => Happening[]]>([
  ['two sessions, however often', (n) => (n < 2 ? [...fixed, ...fixed] : [])],
  ['an error that nothing fixed', () => [error, passed('npm run migrate'), error, passed('git status')]],
  ['a step that nothing showed to work', () => [error, passed('npm run migrate')]],
  [
    'a step beside the edit that fixed it',
    () => [error, passed('npm run format'), edited('db.ts'), passed('npm test')],
  ],
  ['a different fix each time', (n) => [error, passed(`./bin/${'abc'[n]}`), passed('npm test')]],
  ['a command that passes by doing less', () => [error, passed('npm test -- --passWithNoTests')]],
  ['a skipped check', () => [failed('git commit', NO_TABLE), passed('git commit --no-verify')]],
  ['a wide delete', () => [error, passed('git reset --hard'), passed('npm test')]],
  ['a flaky command', () => [error, passed('ls'), passed('npm test')]],
  [
    'a failing test',
    () => [failed('npm test', 'AssertionError: expected 1 to be 2'), edited('a.ts'), passed('npm test')],
  ],
  ['a bare exit code', () => [failed('npm test', 'Exit code 1'), ...fixed.slice(1)]],
  [
    'three unrelated errors',
    (n) => [failed('npm test', `Error: Cannot find module '${['a', 'b', 'c'][n]}'`), ...fixed.slice(1)],
  ],
  [
    'a bug in a new place each time',
    (n) => [failed('npm test', 'TypeError: x is not a function'), edited(`${'abc'[n]}.ts`), passed('npm test')],
  ],
  [
    'a look that found nothing',
    () => [failed('cat notes', 'cat: notes: No such file or directory'), passed('touch notes'), passed('cat notes')],
  ],
])('no lesson comes of %s', async (_, script) => {
  expect(await lessonsFrom(script)).toEqual([]);
});

it('counts an error behind a pipe, and each failure towards the cost', async () => {
  const hidden: Happening = { type: 'command', command: 'npm test 2>&1 | tail', failed: false, output: NO_TABLE };
  expect(await lessonsFrom(() => [hidden, hidden, ...fixed.slice(1)])).toMatchObject([{ cost: { failures: 6 } }]);
});

it('reports an error with no shared fix, and teaches nothing', async () => {
  await lessonsFrom((n) => [error, passed(`./bin/${'abc'[n]}`), passed('npm test')]);
  expect(listProposals(project.pantry)).toMatchObject([
    {
      thin: true,
      needs: expect.stringContaining('pantry-signals prompt'),
      draft: expect.stringContaining('3 failures in 3 sessions'),
      evidence: Array(3).fill({ quote: `npm test failed with "${NO_TABLE}".` }),
    },
  ]);
});

it.each<[string, (session: number) => Happening[]]>([
  [
    'a folder that is not there',
    () => [failed('cd web && make', 'cd: web: No such file or directory'), passed('cd /shop/web && make')],
  ],
  ['a program that can be left out', () => [failed('nice make', 'command not found: nice'), passed('make')]],
  [
    'any missing file',
    (n) => [
      failed(
        'python3 load.py',
        `FileNotFoundError: [Errno 2] No such file or directory: '${['a/x.csv', 'b/y.json', 'c/z.md'][n]}'`,
      ),
      passed(`cd ${project.cwd}/api && python3 load.py`),
    ],
  ],
])('%s needs no lesson', async (_, script) => {
  expect(await lessonsFrom(script)).toEqual([]);
});
