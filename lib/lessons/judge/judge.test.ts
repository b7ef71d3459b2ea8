import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { edited, failed, LessonProject, passed, said } from '@/e2e/support/lessons';
import { readOverview } from '../overview/overview';
import { overrule } from './overrule';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject().connect();
  project.lesson('K-0001', 'Run the migrations.', { triggers: { errors: ['no such table'] } });
  project.lesson('K-0002', 'Install packages with pnpm, not npm.', { triggers: { commands: ['npm install'] } });
  project.lesson('K-0003', 'Never edit generated code by hand.', { triggers: { files: ['gen/**'] } });
});

const error = failed('npm test', 'Error: no such table: users');
const scores = (id = 'K-0001') => project.list().lessons.find((lesson) => lesson.id === id);

describe('whether a lesson helped', () => {
  it.each([
    ['helped', 'K-0001', [error, passed('npm run migrate'), passed('cd . && npm run test -- --silent 2>&1')]],
    ['not-helped', 'K-0001', [error, passed('npm run migrate'), error, passed('npm test')]],
    ['not-helped', 'K-0001', [error, passed('npm test'), error]],
    ['cannot-tell', 'K-0001', [error, passed('git status')]],
    ['cannot-tell', 'K-0001', [error, passed('npm test 2>&1 | tail -5')]],
    ['helped', 'K-0001', [error, passed('npm test'), said('Now run the migrations on staging')]],
    ['not-helped', 'K-0001', [error, said('Just run the migrations'), passed('npm test')]],
    ['helped', 'K-0002', [passed('npm install left-pad'), said('Now write the docs')]],
    ['not-helped', 'K-0002', [passed('npm install'), passed('npm install'), said('I told you: pnpm, not npm')]],
    ['cannot-tell', 'K-0002', [passed('npm install')]],
    ['not-helped', 'K-0003', [edited('gen/a.ts'), said("Don't edit the generated code")]],
    ['helped', 'K-0003', [edited('gen/a.ts'), said('Ship it')]],
  ])('is %s for %s after case %#', async (outcome, id, steps) => {
    await project.session('s', [said('Begin'), ...steps]);
    await project.harvest();
    expect(scores(id)?.firings).toMatchObject([{ outcome, judgedBy: 'harvest' }]);
  });

  it('changes as the transcript grows, and is logged once for each change', async () => {
    const start = project.pantry.now();
    await project.session('s', [said('Begin'), error]);
    await project.harvest();
    expect(scores()).toMatchObject({ fired: 1, helped: 0, cannotTell: 1 });
    project.sandbox.setNow(start);
    await project.session('s', [said('Begin'), error, passed('npm test')]);
    await project.harvest();
    await project.harvest();
    expect(scores()).toMatchObject({ fired: 1, helped: 1, cannotTell: 0, triggers: [{ precision: 1 }] });
    expect(project.read('signals/firings.jsonl').match(/"judged"/g)).toHaveLength(2);
  });

  it('stays as the owner ruled, through a harvest and the loss of the index', async () => {
    await project.session('s', [said('Begin'), error, passed('npm test')]);
    overrule(project.pantry, project.location, { lesson: 'K-0001', outcome: 'not-helped' });
    await project.harvest();
    for (const end of ['', '-wal', '-shm'])
      fs.rmSync(path.join(project.sandbox.home, `index.db${end}`), { force: true });
    expect(scores()).toMatchObject({ helped: 0, notHelped: 1, firings: [{ judgedBy: 'owner' }] });
  });

  it("counts a line once, and leaves out a teammate's", async () => {
    await project.fire('error', 'no such table');
    const line = project.read('signals/firings.jsonl');
    const theirs = JSON.stringify({ ...JSON.parse(line), id: 'other', owner: 'teammate' });
    project.write('signals/firings.jsonl', `${line}${line}${theirs}\n`);
    expect(scores()?.fired).toBe(1);
  });

  it('is unknown, and not zero, when the log cannot be read', () => {
    project.write('signals/firings.jsonl/in-the-way', '');
    expect(scores()).toMatchObject({ fired: null, helped: null });
    expect(project.list().problems).toHaveLength(1);
  });
});

it('the repeat-error rate counts, by week, the errors that a lesson written earlier covers', async () => {
  project.lesson('K-0004', 'Start the database.', { triggers: { errors: ['ECONNREFUSED'] }, created: '2026-03-10' });
  const refused = failed('npm start', 'Error: connect ECONNREFUSED');
  await project.session('first', [said('Begin'), error, refused]);
  project.sandbox.setNow('2026-03-21T12:00:00Z');
  await project.session('second', [said('Go on'), error, refused, failed('make', 'no rule'), refused]);
  await project.harvest();
  expect(readOverview(project.pantry, project.location).weeks).toEqual([
    { week: '2026-03-02', errors: 2, covered: 1, rate: 0.5 },
    { week: '2026-03-09', errors: 0, covered: 0, rate: null },
    { week: '2026-03-16', errors: 4, covered: 3, rate: 0.75 },
  ]);
});

it('a trigger that is edited or deleted by hand changes the rate from then on, and not before', async () => {
  const refused = failed('npm start', 'Error: connect ECONNREFUSED');
  const covered = () => readOverview(project.pantry, project.location).weeks.map((week) => week.covered);
  await project.session('first', [said('Begin'), error, error, refused]);
  await project.harvest();
  project.lesson('K-0001', 'Start the database.', { triggers: { errors: ['ECONNREFUSED'] } });
  expect(covered()).toEqual([2]);

  project.sandbox.setNow('2026-03-11T12:00:00Z');
  await project.session('second', [said('Go on'), error, error, refused]);
  await project.harvest();
  fs.rmSync(path.join(project.cwd, '.ai/knowledge/K-0001.md'));
  expect(covered()).toEqual([2, 1]);
});
