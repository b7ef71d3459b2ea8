import path from 'node:path';
import { expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { tidyAll } from '@/e2e/support/tidying';
import { locateProject } from '@/lib/core/projects/locate';
import { addLesson } from '@/lib/lessons/add/add';
import { removeLesson } from '@/lib/lessons/change/remove';
import { reviseLesson } from '@/lib/lessons/change/revise';
import { requireLessonProject } from '@/lib/lessons/overview/overview';
import { restoreBranch } from './restore';

test('the demo neither tidies nor changes the lessons of a project outside its folder', async () => {
  const repo = new Repository();
  const location = locateProject(repo.cwd);
  addLesson(repo.sandbox.pantry, location, { text: 'Mine.' });
  repo.merged('done');
  Object.assign(repo.env, { PANTRY_SIGNALS_DEMO: '1', HOME: path.join(repo.sandbox.root, 'demo') });
  const { pantry } = repo.sandbox;
  await expect(tidyAll(repo)).rejects.toThrow('outside its own folder');
  await expect(restoreBranch(pantry, repo.cwd, 'done')).rejects.toThrow('outside its own folder');
  expect(() => requireLessonProject(pantry, repo.cwd)).toThrow('outside its own folder');
  expect(() => removeLesson(pantry, location, 'K-0001')).toThrow('outside its own folder');
  expect(() => reviseLesson(pantry, location, 'K-0001', { text: 'Theirs.' })).toThrow('outside its own folder');
  expect([repo.branches(), repo.git('status', '--short')]).toEqual([['done', 'main'], '']);
});
