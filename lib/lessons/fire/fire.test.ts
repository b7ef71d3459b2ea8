import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { LessonProject } from '@/e2e/support/lessons';
import { locateProject } from '@/lib/core/projects/locate';
import { addLesson } from '../add/add';
import { fireLessons } from './fire';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject().connect();
});

const onError = (...errors: string[]) => ({ triggers: { errors } });

describe('firing', () => {
  it('hands a lesson over with its id, once a session', async () => {
    project.lesson('K-0001', 'Run the migrations.', onError('no such table'));
    expect(await project.fire('error', 'all good')).toBeNull();
    expect(await project.fire('command', 'echo no such table')).toBeNull();
    expect(await project.fire('error', 'no such table: users')).toContain('[K-0001] Run the migrations.');
    expect(await project.fire('error', 'no such table: users')).toBeNull();
    expect(await project.fire('error', 'no such table: users', 'two')).toContain('K-0001');
    expect(project.list().lessons[0]).toMatchObject({ fired: 2, helped: 0, cannotTell: 2, precision: null });
    expect(project.read('.ai/knowledge/K-0001.md')).not.toContain('fired');
  });

  it('gives three at a time, confirmed ones first, and labels a guess', async () => {
    project.lesson('K-0001', 'Perhaps.', { ...onError('boom'), status: 'guess' });
    for (const id of ['K-0002', 'K-0003', 'K-0004']) project.lesson(id, 'Surely.', onError('boom'));
    const first = await project.fire('error', 'boom');
    expect(first?.match(/K-\d+/g)).toEqual(['K-0002', 'K-0003', 'K-0004']);
    expect(first).not.toContain('guess');
    expect(await project.fire('error', 'boom')).toMatch(/K-0001, a guess.*Perhaps/);
  });

  it('matches a file by its path in the checkout', async () => {
    project.lesson('K-0001', 'Generated.', { triggers: { files: ['src/gen/**'] } });
    expect(await project.fire('file', path.join(project.sandbox.root, 'src/gen/a.ts'))).toBeNull();
    expect(await project.fire('file', path.join(project.cwd, 'src/gen/a.ts'))).toContain('K-0001');
  });

  it('picks up an edited, a new and a deleted file at once', async () => {
    const file = project.lesson('K-0001', 'Old words.', onError('boom'));
    await project.fire('error', 'boom');
    project.lesson('K-0001', 'Newer words.', onError('boom'));
    expect(await project.fire('error', 'boom', 'two')).toContain('Newer words.');
    project.write('.ai/triggers.yaml', '- { id: T-1, on: error, match: boom, inject: Inline words. }');
    fs.rmSync(file);
    const text = await project.fire('error', 'boom', 'three');
    expect(text).toContain('[T-1] Inline words.');
    expect(text).not.toContain('K-0001');
  });

  it('works when its snapshot is damaged, or cannot be written', async () => {
    project.lesson('K-0001', 'Words.', onError('boom'));
    await project.fire('error', 'quiet');
    const cache = path.join(project.sandbox.home, 'cache');
    for (const name of fs.readdirSync(cache)) fs.writeFileSync(path.join(cache, name), '{"v":1,"check');
    expect(await project.fire('error', 'boom')).toContain('K-0001');
    fs.rmSync(cache, { recursive: true });
    fs.writeFileSync(cache, 'a file, where its folder should be');
    expect(await project.fire('error', 'boom', 'two')).toContain('K-0001');
  });

  it('does nothing in a project that has not opted in', async () => {
    const other = new LessonProject(project.sandbox, 'other');
    other.lesson('K-0001', 'Words.', onError('boom'));
    expect(await other.fire('error', 'boom')).toBeNull();
    expect(other.has('signals')).toBe(false);
  });

  it("gives a worktree the main checkout's uncommitted lessons, and counts the firing for the project", async () => {
    const worktree = path.join(project.sandbox.root, 'feature');
    project.sandbox.git(project.cwd, 'worktree', 'add', '--quiet', worktree);
    project.lesson('K-0001', 'Words.', onError('boom'));
    const occasion = { session: 's', harness: 'any', moments: [{ on: 'error', text: 'boom' }] } as const;
    expect(await fireLessons(project.pantry, locateProject(worktree), occasion)).toContain('K-0001');
    expect(project.list().lessons[0]?.fired).toBe(1);
  });

  it("keeps the words of the owner's own lessons out of the repository", async () => {
    addLesson(project.pantry, project.location, { text: 'Mine.', scope: 'user', ...onError('elsewhere') });
    expect(await project.fire('error', 'elsewhere')).toContain('U-0001');
    expect(project.read('signals/firings.jsonl')).not.toMatch(/Mine|elsewhere/);
    expect(project.has('.ai')).toBe(false);
  });
});

describe('a library lesson', () => {
  const note = '---\nstatus: confirmed\ntriggers: { errors: [boom] }\n---\nMind the new API.\n';

  it.each([
    ['zod@4', 'package.json', '{ "devDependencies": { "zod": "^MAJOR.1.0" } }'],
    ['@scope/kit@4', 'package.json', '{ "dependencies": { "@scope/kit": "~MAJOR" } }'],
    ['scope__kit@4', 'package.json', '{ "dependencies": { "@scope/kit": ">=MAJOR.0.0 <9" } }'],
    [
      'django-ninja@4',
      'pyproject.toml',
      '[project]\ndependencies = ["Django_Ninja[all]<9,>=MAJOR.2; os_name==\'nt\'"]',
    ],
    ['pytest@4', 'pyproject.toml', '[tool.poetry.group.dev.dependencies]\npytest = { version = "^MAJOR.0" }'],
    ['clap@4', 'Cargo.toml', '[dependencies]\nclap = { version = "MAJOR.5", features = ["derive"] }'],
    ['chi@4', 'go.mod', 'module x\n\nrequire (\n\tgithub.com/go-chi/chi/vMAJOR vMAJOR.0.1\n)\n'],
    ['github.com/go-chi/chi@4', 'go.mod', 'module x\nrequire github.com/go-chi/chi/vMAJOR vMAJOR.0.1\n'],
  ])('%s loads by %s, and expires with its major version', async (name, manifest, content) => {
    project.sandbox.write(`.ai/libs/${name}.md`, note);
    expect(await project.fire('error', 'boom')).toBeNull();
    project.write(manifest, content.replaceAll('MAJOR', '4'));
    expect(await project.fire('error', 'boom')).toContain('Mind the new API.');
    project.write(manifest, content.replaceAll('MAJOR', '40'));
    expect(await project.fire('error', 'boom', 'two')).toBeNull();
    expect(project.list()).toEqual({ lessons: [], problems: [] });
  });

  it('loads for a member of a workspace', async () => {
    project.sandbox.write('.ai/libs/zod@4.md', note);
    project.write('package.json', '{ "workspaces": ["packages/*"] }');
    project.write('packages/api/package.json', '{ "dependencies": { "zod": "4.0.0" } }');
    expect(await project.fire('error', 'boom')).toContain('zod@4');
  });

  it('is added beside plain notes, which fire when the library is named', async () => {
    project.write('package.json', '{ "dependencies": { "zod": "4.0.0" } }');
    project.sandbox.write('.ai/libs/zod@4.md', 'Plain notes.\n\n---\n\nMore of them.\n');
    addLesson(project.pantry, project.location, { text: 'Added.', scope: 'lib:zod@4', ...onError('boom') });
    expect(await project.fire('topic', 'Validate it with Zod')).toMatch(/Plain notes[\s\S]*More of them\.$/);
    expect(await project.fire('error', 'boom')).toMatch(/zod@4-2, a guess.*Added\.$/);
  });
});
