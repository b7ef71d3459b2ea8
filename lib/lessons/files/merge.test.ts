import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { LessonProject } from '@/e2e/support/lessons';
import { locateProject } from '@/lib/core/projects/locate';
import { addLesson } from '../add/add';
import { loadLessons } from './load';

test.each([0, 1])('two branches that each add a lesson to %i merge without a conflict', (earlier) => {
  const project = new LessonProject();
  const git = (...args: string[]) => project.sandbox.git(project.cwd, ...args);
  const learn = (text: string) => {
    addLesson(project.pantry, project.location, { text, triggers: { errors: [`${text} failed`], files: ['*.sql'] } });
    git('add', '.');
    git('commit', '--message', text);
  };
  if (earlier) learn('First');
  git('switch', '--create', 'side');
  learn('Side');
  git('switch', 'main');
  learn('Main');
  git('merge', '--no-edit', 'side');

  const { lessons, problems } = loadLessons(project.pantry, project.location);
  expect([lessons.length, problems]).toEqual([earlier + 2, []]);
  expect(parse(project.read('.ai/triggers.yaml'))).toHaveLength(lessons.length * 2);
  for (const { id } of lessons) expect(project.read('.ai/index.md')).toContain(`[${id}]`);
});

test('so do two clones that have not seen each other', () => {
  const { sandbox, cwd, pantry } = new LessonProject();
  const [ours = '', theirs = ''] = ['ours', 'theirs'].map((name) => {
    const clone = path.join(sandbox.userHome, name);
    sandbox.git(cwd, 'clone', '--quiet', cwd, clone);
    addLesson(pantry, locateProject(clone), { text: `Learned in ${name}`, triggers: { errors: [`${name} failed`] } });
    sandbox.git(clone, 'add', '.');
    sandbox.git(clone, 'commit', '--message', name);
    return clone;
  });
  sandbox.git(ours, 'pull', '--no-rebase', '--no-edit', theirs);

  const { lessons, problems } = loadLessons(pantry, locateProject(ours));
  expect([lessons.map(({ text }) => text).sort(), problems]).toEqual([['Learned in ours', 'Learned in theirs'], []]);
  expect(addLesson(pantry, locateProject(ours), { text: 'Later' }).id).toMatch(/^K-0002-/);
});
