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
    ['edit `.env.test`', () => [error, edited('.env.test'), passed('npm test')]],
    ['run it as `DB=test npm test`', () => [error, passed('DB=test npm test')]],
    ['run it as `pnpm test`', () => [error, passed('pnpm test')]],
    ['run `npm run migrate`', () => [error, passed('npm run migrate && npm test')]],
    ['run `./bin/seed`', () => [error, passed(`${project.cwd}/bin/seed`)]],
  ])('is taught as "%s"', async (fix, script) => {
    expect((await lessonsFrom(script))[0]?.draft).toContain(`, ${fix}.`);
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
