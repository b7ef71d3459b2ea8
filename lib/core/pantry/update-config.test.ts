import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { setProjectMark } from './update-config';

it("changes the owner's own entry for a project, and keeps their comments", () => {
  const sandbox = new Sandbox();
  const file = sandbox.write(
    '.pantry-signals/config.json',
    '{\n  // Client work\n  "projects": { "~/shop": { "private": true } },\n}',
  );
  setProjectMark(sandbox.pantry, path.join(sandbox.userHome, 'shop'), 'private', false);
  expect(sandbox.pantry.config.projects).toEqual({ '~/shop': { private: false, excluded: false } });
  expect(fs.readFileSync(file, 'utf8')).toContain('// Client work');
});

it('names the folder above when that is what marks a project', () => {
  const sandbox = new Sandbox();
  sandbox.configure({ projects: { '~/clients': { excluded: true } } });
  const project = path.join(sandbox.userHome, 'clients', 'shop');
  expect(() => setProjectMark(sandbox.pantry, project, 'excluded', false)).toThrow('because ~/clients is');
});
