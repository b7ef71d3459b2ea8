import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { Timeline } from '@/e2e/support/timeline';
import { listProjects } from '@/lib/history/sessions/projects';
import { forget } from './forget';
import { planForget } from './plan';

let timeline: Timeline;
const at = (folder: string) => path.join(timeline.sandbox.userHome, folder);
const projects = () =>
  listProjects(timeline.pantry)
    .map(({ name }) => name)
    .sort();

beforeEach(async () => {
  timeline = new Timeline();
  for (const name of ['clients/acme', 'clients/bolt', 'clients-old']) timeline.sandbox.makeRepository(`home/${name}`);
  fs.symlinkSync(at('clients'), at('work'));
  await timeline.repeat(3, ['Reindex the zeppelin catalogue'], { cwd: at('clients/acme') });
  await timeline.session(['Paint the zeppelin'], { cwd: at('clients/bolt') });
  await timeline.session(['Why is the feed empty?'], { cwd: at('clients-old') });
  await timeline.session(['What time is it?'], { cwd: at('') });
  await timeline.harvest();
});

test.each(['~/clients', '$HOME/clients/', '~/work', '~/clients/*'])(
  '%s forgets the projects in it',
  async (project) => {
    const plan = await forget(timeline.pantry, { project });
    expect([plan.projects.sort(), plan.sessions.length]).toEqual([[at('clients/acme'), at('clients/bolt')], 4]);

    await timeline.session(['Launch the zeppelin'], { cwd: at('clients/new') });
    await timeline.harvest();
    expect(projects()).toEqual(['clients-old', 'home']);
    expect(filesHolding(timeline.sandbox.home, 'zeppelin')).toEqual([]);
  },
);

test("a project goes by a link too, and the home folder's own sessions go alone", async () => {
  await forget(timeline.pantry, { project: '~/work/acme' });
  await forget(timeline.pantry, { project: '~' });
  await timeline.harvest();
  expect(projects()).toEqual(['bolt', 'clients-old']);
  expect(timeline.sandbox.json(['sessions'])).toHaveLength(2);
});

test.each(['~/client', '~/nobody/*', '$WORK/acme', 'acm'])('%s names nothing, and is refused', (project) => {
  expect(() => planForget(timeline.pantry, { project })).toThrow(`Nothing is stored about project "${project}"`);
});

test('a folder with nothing stored does not pass for forgotten', () => {
  fs.mkdirSync(at('empty'));
  expect(timeline.sandbox.run(['forget', '--project', at('empty'), '--yes']).stdout).toContain('nothing was removed');
});
