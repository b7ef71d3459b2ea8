import { beforeEach, describe, expect, it } from 'vitest';
import { LessonProject } from '@/e2e/support/lessons';
import { startTask } from '@/lib/tasks/start/start';
import type { FiringResult } from '../judge/firings';
import { overrule } from '../judge/overrule';
import { approvedByYes, planCleanup, runCleanup } from './cleanup';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject().connect();
});

const items = (type?: string) =>
  planCleanup(project.pantry, project.cwd).items.filter((item) => !type || item.type === type);
const sayYes = () => runCleanup(project.pantry, project.cwd, approvedByYes(project.pantry, project.cwd));

async function fireJudged(error: string, outcomes: FiringResult[]): Promise<void> {
  for (const [number, outcome] of outcomes.entries()) {
    const session = `${error}-${number}`;
    await project.fire('error', error, session);
    overrule(project.pantry, project.location, { lesson: 'K-0001', outcome, session });
  }
}

describe('the clean-up', () => {
  it('archives, unchanged, what has not fired in twenty tasks', async () => {
    project.lesson('K-0001', 'Idle.', { triggers: { errors: ['never'] } });
    project.lesson('K-0002', 'Busy.', { triggers: { errors: ['boom'] } });
    project.lesson('K-0003', 'A note that has no trigger.');
    const text = project.read('.ai/knowledge/K-0001.md');
    for (let task = 1; task <= 20; task++) {
      if (task === 20) expect(items('archive')).toEqual([]);
      if (task === 5) await project.fire('error', 'boom');
      await startTask(project.pantry, project.location, { session: `task-${task}`, goal: `Finish part ${task}` });
      project.sandbox.setNow(project.pantry.now() + 60_000);
    }
    expect(items('archive')).toMatchObject([
      { id: 'archive:K-0001', ticked: true },
      { id: 'archive:K-0003', ticked: false },
    ]);
    sayYes();
    expect(project.read('.ai/archive/K-0001.md')).toBe(text);
    expect(project.read('.ai/index.md')).not.toContain('K-0001');
    expect(project.list().lessons.map(({ id }) => id)).toEqual(['K-0002', 'K-0003']);
  });

  it('drops a trigger that helps under half the time, counting only judged firings', async () => {
    project.lesson('K-0001', 'Words.', { triggers: { errors: ['weak', 'even', 'unclear'], mine: ['kept'] } });
    await fireJudged('weak', ['helped', 'not-helped', 'not-helped']);
    await fireJudged('even', ['helped', 'helped', 'not-helped', 'not-helped']);
    await fireJudged('unclear', ['helped', 'cannot-tell', 'cannot-tell', 'cannot-tell']);
    expect(items('trigger')).toMatchObject([{ reason: expect.stringMatching(/"weak".*1 of 3/) }]);
    sayYes();
    expect(project.list().lessons[0]?.triggers.map(({ match }) => match)).toEqual(['even', 'unclear']);
    expect(project.read('.ai/knowledge/K-0001.md')).toContain('kept');
  });

  it('refreshes the counters on top of those kept by hand, and counts nothing twice', async () => {
    project.lesson('K-0001', 'Words.', { triggers: { errors: ['boom'] }, fired: 2, helped: 2 });
    await fireJudged('boom', ['helped', 'cannot-tell']);
    expect(sayYes().done).toEqual(['counters:all']);
    expect(project.read('.ai/knowledge/K-0001.md')).toContain('\nfired: 4\nhelped: 3\n');
    expect(project.list().lessons[0]).toMatchObject({ fired: 4, helped: 3 });
    expect(items()).toEqual([]);
  });

  it('merges a duplicate into the confirmed lesson, with its triggers and firings', async () => {
    project.lesson('K-0001', 'Run migrations before the tests', { status: 'guess', triggers: { errors: ['boom'] } });
    project.lesson('K-0002', 'Always run the  migrations before tests.', { triggers: { files: 'db/**' } });
    project.lesson('K-0003', 'Never run migrations before the tests.');
    await project.fire('error', 'boom');
    expect(items('merge').map(({ id }) => id)).toEqual(['merge:K-0001:K-0002']);
    sayYes();
    expect(project.list().lessons).toMatchObject([
      { id: 'K-0002', fired: 1, triggers: [{ match: 'boom' }, { match: 'db/**' }] },
      { id: 'K-0003' },
    ]);
  });

  it('keeps the counts that a duplicate had by hand', () => {
    project.lesson('K-0001', 'Run migrations before the tests', { fired: 1, helped: 1 });
    project.lesson('K-0002', 'Run the migrations before tests.', { fired: 2, helped: 1 });
    sayYes();
    expect(project.list().lessons).toMatchObject([{ id: 'K-0001', fired: 3, helped: 2 }]);
  });

  it.each([
    ['Enable the query cache in tests', 'Disable the query cache in tests'],
    ['Run the seed script before the migrations', 'Run the seed script after the migrations'],
    ['Use pnpm instead of npm', 'Use npm instead of pnpm'],
    ['Commit the generated client', 'Never commit the generated client'],
    ['Copy the assets with `cp -r`', 'Copy the assets with `cp -R`'],
    ['Keep the pool size > 5', 'Keep the pool size < 5'],
    ['Stop the old server that listens on port 3000.', 'Stop the old server that listens on port 8080.'],
  ])('shows "%s" and "%s" as a conflict, and a yes keeps both', (older, newer) => {
    project.lesson('K-0001', older, { triggers: { errors: ['boom'] } });
    project.lesson('K-0002', newer, { triggers: { errors: ['boom'] } });
    expect(items()).toMatchObject([{ id: 'conflict:K-0001:K-0002', ticked: false }]);
    expect(sayYes().done).toEqual([]);
    runCleanup(project.pantry, project.cwd, ['conflict:K-0001:K-0002']);
    expect(project.list().lessons).toMatchObject([{ text: newer }]);
  });

  it('offers, unticked, to keep the lesson that has one more sentence', () => {
    project.lesson('K-0001', 'Run the migrations before the tests.');
    project.lesson('K-0002', 'Run the migrations before the tests. On CI the database is shared, so ask first.');
    expect(items()).toMatchObject([{ id: 'merge:K-0001:K-0002', ticked: false }]);
  });

  it('finds a conflict between lessons that lie far apart', () => {
    project.lesson('K-0001', 'Enable the query cache in tests');
    for (let n = 10; n < 60; n++) project.lesson(`K-00${n}`, `In tests, error E${n} means a stale cache`);
    project.lesson('K-0099', 'Disable the query cache in tests');
    expect(items().map(({ id }) => id)).toEqual(['conflict:K-0001:K-0099']);
  });

  it('flags dead pointers, and takes no address or time for one', () => {
    project.write('app/[id]/a.ts', 'one\ntwo\n');
    const text =
      'See `app/[id]/a.ts:2`, [app/[id]/a.ts:1](x), app/[id]/a.ts:3, localhost:3000, db.example.com:5432, http://a.b/c.js:1 at 10:30.';
    project.lesson('K-0001', text, { evidence: ['gone.py:7'] });
    expect(items().map(({ id }) => id)).toEqual([
      'dead-pointer:K-0001:app/[id]/a.ts:3',
      'dead-pointer:K-0001:gone.py:7',
    ]);
  });

  it("flags expired library notes, and leaves the owner's file to other projects", () => {
    project.write('package.json', '{ "dependencies": { "zod": "^4.0.0" } }');
    for (const name of ['zod@3', 'zod@4', 'unused@1']) project.sandbox.write(`.ai/libs/${name}.md`, 'Notes.');
    project.lesson('K-0001', 'Old API.', { scope: 'lib:zod@3' });
    expect(items()).toMatchObject([
      { id: 'expired:K-0001', ticked: true },
      { id: 'expired:zod@3', action: null },
    ]);
  });

  it.each(['{ "dependencies": { "zod": "catalog:" } }', '{ "dependencies": { <<<<<<< HEAD'])(
    'takes nothing for expired when the manifest is %s',
    (manifest) => {
      project.write('package.json', manifest);
      project.lesson('K-0001', 'The new API.', { scope: 'lib:zod@4' });
      expect(items()).toEqual([]);
    },
  );

  it('warns of always-loaded text past 150 lines, and of a memory index past 200 lines or 25 KB', () => {
    const rules = 'AGENTS.md';
    project.write(rules, 'rule\n'.repeat(150));
    project.write('.ai/index.md', 'line\n'.repeat(200));
    expect(items()).toEqual([]);
    project.write(rules, 'rule\n'.repeat(151));
    project.write('.ai/index.md', 'line\n'.repeat(201));
    project.write('MEMORY.md', 'x'.repeat(26_000));
    expect(items().map(({ id }) => id)).toEqual([`size:${rules}`, 'size:.ai/index.md', 'size:MEMORY.md']);
  });

  it('offers a prompt to automate a lesson that keeps firing, until a check holds it', async () => {
    project.lesson('K-0001', 'Close the pool.', { triggers: { errors: ['boom'] } });
    await fireJudged('boom', Array(5).fill('helped'));
    expect(items('automate')[0]?.prompt).toMatch(/Close the pool[\s\S]*lint rule or test/);
    project.lesson('K-0001', 'Close the pool.', { triggers: { errors: ['boom'] }, check: 'pool.test.ts' });
    expect(items('automate')).toEqual([]);
    expect(project.list().lessons[0]?.rung).toBe('check');
  });

  it("does not take an agent's bare yes for the owner's", () => {
    project.lesson('K-0001', 'Old API.', { scope: 'lib:zod@3' });
    project.lesson('K-0002', 'A hunch.', { scope: 'lib:zod@3', status: 'guess' });
    project.sandbox.env[project.pantry.harnesses[0]?.wire?.shell.marker ?? ''] = '1';
    expect(sayYes().done).toEqual(['expired:K-0002']);
  });

  it('skips an approved item that no longer applies', () => {
    project.lesson('K-0001', 'Fine now.');
    expect(runCleanup(project.pantry, project.cwd, ['archive:K-0001'])).toMatchObject({ done: [], skipped: [{}] });
    expect(project.has('.ai/knowledge/K-0001.md')).toBe(true);
  });
});
