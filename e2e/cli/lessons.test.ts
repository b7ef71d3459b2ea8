import { once } from 'node:events';
import { beforeEach, describe, expect, it } from 'vitest';
import { addLesson } from '@/lib/lessons/add/add';
import { confirmAsOwner } from '@/lib/lessons/add/confirm';
import { lessonsOfTask } from '@/lib/lessons/files/of-task';
import { overrule } from '@/lib/lessons/judge/overrule';
import { readOverview } from '@/lib/lessons/overview/overview';
import { LessonProject } from '../support/lessons';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject().connect();
});

const run = (args: string[], env?: Record<string, string>) => project.sandbox.run(args, { cwd: project.cwd, env });
const status = () => project.list().lessons[0]?.status;

describe('lessons', () => {
  it('adds a guess, lists it beside a bad file, and lets the owner confirm it', () => {
    expect(run(['lessons', 'add', 'Migrate \u001b[2Jfirst', '--error', 'a', '--error', 'b']).stdout).toContain(
      'K-0001',
    );
    project.write('.ai/knowledge/K-0002.md', 'No keys.');
    const listing = run(['lessons', '--json']);
    expect(JSON.parse(listing.stdout)).toMatchObject([{ id: 'K-0001', status: 'guess', fired: 0, triggers: [{}, {}] }]);
    expect(listing).toMatchObject({ status: 0, stderr: expect.stringContaining('K-0002.md') });
    expect(run(['lessons']).stdout).not.toContain('\u001b');
    expect(run(['lessons', 'confirm', 'K-0404']).status).toBe(1);
    expect(run(['lessons', 'confirm', 'K-0001']).status).toBe(0);
    expect(project.read('.ai/index.md')).toContain('confirmed');
  });

  it('gives each of several processes an id of its own, with no data folder to write to', async () => {
    const env = { PANTRY_SIGNALS_HOME: `${project.sandbox.write('a-file', '')}/data` };
    const adding = ['one', 'two', 'three', 'four'].map((text) =>
      once(project.sandbox.start(['lessons', 'add', text], { cwd: project.cwd, env }), 'close'),
    );
    expect((await Promise.all(adding)).map(([code]) => code)).toEqual([0, 0, 0, 0]);
    expect(project.read('.ai/index.md').match(/(?<=\[)K-\d+/g)).toEqual(['K-0001', 'K-0002', 'K-0003', 'K-0004']);
  });

  it('lets an agent confirm only with a current passing receipt', () => {
    const agent = { [project.pantry.harnesses[0]?.wire?.shell.marker ?? '']: '1' };
    const confirm = () => run(['lessons', 'confirm', 'K-0001'], agent);
    project.lesson('K-0001', 'A hunch.', { status: 'guess' });
    expect(confirm()).toMatchObject({ status: 1, stderr: expect.stringContaining('receipt') });
    run(['task', 'start', '--session', 's', '--goal', 'Make it work', '--check', 'git status']);
    expect(confirm().status).toBe(1);
    run(['task', 'verify', '--session', 's']);
    project.write('later.txt', 'an edit');
    expect(confirm().stderr).toContain('stale');
    expect(status()).toBe('guess');
    run(['task', 'verify', '--session', 's']);
    expect(confirm().status).toBe(0);
    expect(lessonsOfTask(project.pantry, project.location, ['s']).confirmed).toEqual(['K-0001: A hunch.']);
  });

  it('cleans up only on a yes, and only what was named', () => {
    project.lesson('K-0001', 'Old API.', { scope: 'lib:zod@3' });
    project.lesson('K-0002', 'Another one.', { scope: 'lib:zod@3' });
    expect(run(['lessons', 'cleanup']).stdout).toMatch(/K-0001 has expired[\s\S]*Nothing was changed/);
    run(['lessons', 'cleanup', '--yes', '--dry-run']);
    expect(run(['lessons', 'cleanup', '--yes', '--only', 'expired:K-0001,typo']).status).toBe(1);
    expect(project.has('.ai/archive')).toBe(false);
    const { stdout } = run(['lessons', 'cleanup', '--yes', '--only', 'expired:K-0002', '--json']);
    expect(JSON.parse(stdout).done).toEqual(['expired:K-0002']);
    expect(project.list().lessons.map(({ id }) => id)).toEqual(['K-0001']);
  });

  it("edits only what is named, and takes an agent's wording for a guess", async () => {
    project.write(
      '.ai/knowledge/K-0001.md',
      '---\nstatus: confirmed # by me\ntrigger:\n  errors: [a1, a2]\n  topics: [db, sql]\n---\n\nOld.\n',
    );
    expect(run(['lessons', 'edit', 'K-0001']).status).toBe(2);
    expect(run(['lessons', 'edit', 'K-0001', '--drop', 'typo']).stderr).toContain('no trigger "typo"');
    run(['lessons', 'edit', 'k-0001', 'Costs $& more.', '--error', 'boom', '--drop', 'sql']);
    expect(project.list()).toMatchObject({
      lessons: [{ triggers: [{ match: 'boom' }, { match: 'db' }] }],
      problems: [],
    });
    expect(project.read('.ai/knowledge/K-0001.md')).toMatch(/confirmed # by me[\s\S]*---\n\nCosts \$& more\.\n$/);
    expect(await project.fire('error', 'boom')).toContain('Costs');
    run(['lessons', 'edit', 'K-0001', 'Mine.'], { [project.pantry.harnesses[0]?.wire?.shell.marker ?? '']: '1' });
    expect(status()).toBe('guess');
  });

  it.each(['project', 'user', 'lib:zod@4'])('removes and restores a lesson of the scope %s', (scope) => {
    project.write('package.json', '{ "dependencies": { "zod": "^4.0.0" } }');
    const [id = '', other] = ['Goes.', 'Stays.'].map(
      (text) => addLesson(project.pantry, project.location, { text, scope }).id,
    );
    confirmAsOwner(project.pantry, project.location, id);
    const before = project.list();
    run(['lessons', 'remove', id]);
    expect(project.list().lessons).toMatchObject([{ id: other }]);
    expect(JSON.parse(run(['lessons', '--removed', '--json']).stdout)).toMatchObject([{ id, title: 'Goes.' }]);
    run(['lessons', 'restore', id]);
    expect(project.list()).toEqual(before);
    expect(run(['lessons', 'restore', id]).stderr).toContain('already');
  });

  it('lists and changes a lesson that was written in a worktree, from the main checkout', () => {
    const worktree = `${project.cwd}-side`;
    project.sandbox.git(project.cwd, 'worktree', 'add', '--quiet', worktree);
    project.sandbox.run(['lessons', 'add', 'From the side.', '--error', 'boom'], { cwd: worktree });
    expect(run(['lessons']).stdout).toContain('(only in app-side)');
    run(['lessons', 'confirm', 'K-0001']);
    expect(readOverview(project.pantry, project.location).lessons).toMatchObject([{ worktree, status: 'confirmed' }]);
  });

  it('does not put back by a merge the trigger that it dropped, nor count a session twice', async () => {
    for (const id of ['K-0001', 'K-0002']) project.lesson(id, 'Migrate first.', { triggers: { errors: ['boom'] } });
    for (const session of ['a', 'b', 'c']) {
      await project.fire('error', 'boom', session);
      overrule(project.pantry, project.location, { lesson: 'K-0001', outcome: 'not-helped', session });
    }
    expect(run(['lessons', 'cleanup', '--yes']).stdout).toContain('Carried out 3 items');
    expect(project.list().lessons).toMatchObject([{ id: 'K-0001', triggers: [], fired: 3, notHelped: 3 }]);
  });

  it('prints a memory page from lessons and tasks', () => {
    project.lesson('K-0001', 'Cents are integers.', { type: 'fact' });
    project.lesson('K-0002', 'Use pnpm.', { type: 'decision' });
    project.lesson('K-0003', 'Migrate first.', { type: 'gotcha' });
    project.lesson('K-0004', 'It may be the cache.', { type: 'fact', status: 'guess' });
    run(['task', 'start', '--session', 's', '--goal', 'Ship coupons', '--check', 'git nonsense']);
    run(['task', 'verify', '--session', 's']);
    expect(run(['lessons', 'state']).stdout.split('\n## ').slice(1)).toEqual([
      expect.stringMatching(/^Now\n\n- Ship coupons/),
      'Verified facts\n\n- Cents are integers. (K-0001)\n',
      'General rules\n\n- Use pnpm. (K-0002)\n',
      expect.stringMatching(/^Open failures\n\n.*git nonsense/),
      'Lessons learned\n\n- Migrate first. (K-0003)\n',
      expect.stringMatching(/^Waiting for the owner\n\n.*K-0004/),
      expect.stringMatching(/^Last session\n\n- 2026-03-04, s: Ship coupons/),
    ]);
  });
});
