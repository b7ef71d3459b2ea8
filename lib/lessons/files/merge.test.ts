import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { LessonProject } from '@/e2e/support/lessons';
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
