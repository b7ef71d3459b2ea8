import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { projectHooksFolder } from '../projects/hook-folders';
import { locateProject } from '../projects/locate';
import { usualRecord } from './record';

test('a later process goes by the last answer, until git has been given a file of the record', async () => {
  const sandbox = new Sandbox();
  const project = sandbox.makeRepository('shop');
  const { pantry } = sandbox;
  const location = locateProject(project);
  const hooks = projectHooksFolder(pantry.home, project);
  fs.mkdirSync(hooks, { recursive: true });
  async function askAfresh(env = pantry.env): Promise<boolean> {
    vi.resetModules();
    return (await import('./tracked')).isRecordTracked({ ...pantry, env }, location);
  }
  const trace = path.join(sandbox.userHome, 'git-trace');

  expect(await askAfresh()).toBe(false);
  expect(await askAfresh({ ...pantry.env, GIT_TRACE: trace })).toBe(false);
  expect(fs.existsSync(trace)).toBe(false);

  sandbox.git(project, 'add', sandbox.write(path.join(usualRecord(pantry, location).signals, 'outcomes.jsonl'), ''));
  // A git that fails has not said no.
  await askAfresh({ ...pantry.env, PATH: hooks });
  expect(await askAfresh({ ...pantry.env, GIT_TRACE: trace })).toBe(true);
  expect(fs.existsSync(trace)).toBe(true);
});
