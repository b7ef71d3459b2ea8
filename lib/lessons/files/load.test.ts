import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { LessonProject } from '@/e2e/support/lessons';
import { addLesson } from '../add/add';
import { confirmAsOwner } from '../add/confirm';
import { memoryPage } from '../overview/memory-page';
import { refreshIndexes } from './generate';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject().connect();
});

const add = (text: string, errors = ['boom']) =>
  addLesson(project.pantry, project.location, { text, triggers: { errors } });

const BY_HAND = `---
# kept by hand
ID: K-0007
Type: Gotcha
Status: Guess
reviewer: someone # asked twice
triggers:
  errors:
    - Error: no such table
    - 404
  File: db/*.sql
fired: 4
helped: 3
---

Run the *migrations*.
`;

describe('a folder kept by hand', () => {
  it.each([
    ['as typed', BY_HAND],
    ['with a byte order mark and CRLF', `\uFEFF${BY_HAND.replaceAll('\n', '\r\n')}`],
  ])('is read %s', (_, content) => {
    project.write('.ai/knowledge/migrations.md', content);
    const { lessons, problems } = project.list();
    expect(problems).toEqual([]);
    expect(lessons).toMatchObject([{ id: 'K-0007', type: 'gotcha', status: 'guess', fired: 4, helped: 3 }]);
    expect(lessons[0]?.triggers.map(({ match }) => match)).toEqual(['Error: no such table', '404', 'db/*.sql']);
  });

  it('names a file that is not UTF-8, and edits none', () => {
    project.write('.ai/knowledge/wide.md', Buffer.from(`\uFEFF${BY_HAND}`, 'utf16le'));
    project.write('.ai/knowledge/K-0007.md', Buffer.from(`${BY_HAND}café`, 'latin1'));
    expect(project.list().problems).toMatchObject([{ reason: expect.stringContaining('wide.md is not UTF-8') }]);
    expect(() => confirmAsOwner(project.pantry, project.location, 'K-0007')).toThrow('K-0007.md is not UTF-8');
  });

  it('keeps its text, comments, unknown keys and line ends when a lesson is confirmed', () => {
    project.write('.ai/knowledge/K-0007.md', BY_HAND.replaceAll('\n', '\r\n'));
    confirmAsOwner(project.pantry, project.location, 'k-0007');
    const expected = BY_HAND.replace('Guess', 'confirmed').replace(
      'helped: 3\n',
      'helped: 3\nevidence:\n  - 2026-03-04 confirmed by the owner\n',
    );
    expect(project.read('.ai/knowledge/K-0007.md')).toBe(expected.replaceAll('\n', '\r\n'));
  });

  it('has only the keys that an edit changes printed anew', () => {
    const keys = `ticket:   0042\ntags: [db,ci]\nstatus: guess # for now\ntriggers:\n    files:\n    - *.sql\nevidence: [a]\n`;
    project.write('.ai/knowledge/K-0001.md', `---\n${keys}---\nWords.`);
    confirmAsOwner(project.pantry, project.location, 'K-0001');
    const confirmed = keys.replace('guess', 'confirmed').replace('[a]', '[a, 2026-03-04 confirmed by the owner]');
    expect(project.read('.ai/knowledge/K-0001.md')).toBe(`---\n${confirmed}---\nWords.`);
  });

  it.each([
    ['Run the\nmigrations.\n\nMore.', 'Run the migrations.'],
    ['# Ports\nFree them.', 'Ports'],
    ['Do this:\n- one\n- two', 'Do this:'],
  ])('has %j listed as "%s"', (text, title) => {
    project.lesson('K-0001', text);
    expect(project.list().lessons).toMatchObject([{ title }]);
  });

  it('may leave globs and versions unquoted', () => {
    project.write('.ai/knowledge/K-0001.md', '---\ntriggers: { errors: [1.10], files: [**/*.sql] }\n---\nWords.');
    project.write('.ai/triggers.yaml', '- id: K-0001\n  on: file\n  match: *.prisma\n');
    const triggers = [{ match: '1.10' }, { match: '**/*.sql' }, { match: '*.prisma' }];
    expect(project.list()).toMatchObject({ lessons: [{ triggers }], problems: [] });
  });

  it.each(['K-0002', 'knowledge/K-0002-ports.md', '.ai/knowledge/K-0002-ports.md#fix', 'K-0001, K-0002', 'K-0009'])(
    'may name the lesson to inject as %s',
    async (inject) => {
      project.lesson('K-0001', 'Another.');
      project.write('.ai/knowledge/K-0002-ports.md', '---\nmerged: [K-0009]\n---\nFree the port.');
      project.write('.ai/triggers.yaml', `- id: T-1\n  on: error\n  match: boom\n  inject: ${inject}\n`);
      expect(await project.fire('error', 'boom')).toMatch(/K-0002.*Free the port/);
    },
  );

  it('counts a trigger once when the lesson and the trigger file both have it', async () => {
    project.lesson('K-0001', 'At length.', { triggers: { errors: ['boom'] }, fired: 2, helped: 1 });
    project.write('.ai/triggers.yaml', '- { id: K-0001, on: error, match: boom, inject: In short. }');
    expect(project.list().lessons[0]?.triggers).toMatchObject([{ match: 'boom', fired: 2 }]);
    expect(await project.fire('error', 'boom')).toContain('In short.');
  });

  it("may be the owner's own, whose entries fire beside the project's", async () => {
    project.write('.ai/triggers.yaml', '- { id: T-1, on: error, match: boom, inject: From the project. }');
    project.sandbox.write('.ai/triggers.yaml', '- { id: T-1, on: error, match: boom, inject: From home. }');
    expect(await project.fire('error', 'boom')).toMatch(/\[T-1\] From the project.*\[user:T-1\] From home/s);
    expect((await memoryPage(project.pantry, project.location)).markdown).not.toContain('From home');
  });

  it('says what it leaves unread: a subfolder, and a lesson file that an entry names and is gone', () => {
    project.write('.ai/knowledge/db/K-0001.md', BY_HAND);
    project.write('.ai/knowledge/archive/K-0002.md', BY_HAND);
    project.write('.ai/triggers.yaml', '- { id: T-1, on: error, match: boom, inject: knowledge/ports.md }');
    const problems = [{ reason: expect.stringContaining('subfolder') }, { reason: expect.stringContaining('ports') }];
    expect(project.list()).toMatchObject({ lessons: [], problems });
  });

  it('reports each bad file and keeps the rest', () => {
    project.lesson('K-0001', 'Good.');
    project.write('.ai/knowledge/K-0002.md', '---\nid: K-0002\ntriggers: [unclosed\n---\nBad.');
    project.write('.ai/knowledge/K-0003.md', 'No keys.');
    project.lesson('K-0004', 'From the future.', { v: 99 });
    project.lesson('K-0005', 'Retired.', { status: 'superseded' });
    project.write('.ai/knowledge/README.md', 'About this folder.');
    project.write('.ai/triggers.yaml', '- { on: never, match: x }\n- { on: error, match: y, inject: K-0001 }');
    const { lessons, problems } = project.list();
    expect(lessons).toMatchObject([{ id: 'K-0001', triggers: [{ match: 'y' }] }]);
    expect(problems.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/K-0002.md, line \d/),
      expect.stringContaining('no front matter'),
      expect.stringContaining('newer'),
      expect.stringContaining('entry 1'),
    ]);
  });

  it('never has its own index or trigger file overwritten, and both kinds of entry fire', async () => {
    const triggers = `triggers:
  - { id: T-1, on: errors, match: [alpha, beta], inject: "Say this: slowly." }
  - { id: T-2, on: file_edit, match: "*.sql", inject: knowledge/K-0001.md }
`;
    project.lesson('K-0001', 'From the file.');
    project.write('.ai/triggers.yaml', triggers);
    project.write('.ai/index.md', '- K-0009 is mine\n');
    expect(add('New.').id).toBe('K-0010');
    expect([project.read('.ai/triggers.yaml'), project.read('.ai/index.md')]).toEqual([triggers, '- K-0009 is mine\n']);
    expect(await project.fire('error', 'beta')).toContain('[T-1] Say this: slowly.');
    expect(await project.fire('file', 'db/a.sql')).toContain('[K-0001] From the file.');
    expect(await project.fire('error', 'boom')).toContain('K-0010');
  });
});

describe('the generated files', () => {
  it('have a line for each lesson and an entry for each trigger, and settle', () => {
    add('First.');
    add('Second: with <!-- marks -->', ['a: b', '*.x']);
    expect(project.read('.ai/index.md').match(/^- .*/gm)).toHaveLength(2);
    expect(parse(project.read('.ai/triggers.yaml'))).toMatchObject([
      { id: 'K-0001', on: 'error', match: 'boom', inject: 'knowledge/K-0001.md' },
      { id: 'K-0002', match: 'a: b' },
      { id: 'K-0002', match: '*.x' },
    ]);
    expect(refreshIndexes(project.cwd).written).toEqual([]);
  });

  it('follow a hand edit of a lesson, and keep what was added to them by hand', async () => {
    add('First.');
    const mine = '# mine\n- id: T-1\n  on: topic\n  match: billing\n  inject: Ask first.\n';
    project.write('.ai/triggers.yaml', project.read('.ai/triggers.yaml') + mine);
    project.write('.ai/index.md', `# Our notes\n${project.read('.ai/index.md')}`);
    project.lesson('K-0001', 'Reworded.', { triggers: { errors: ['crash'] } });
    expect(await project.fire('error', 'boom')).toBeNull();
    refreshIndexes(project.cwd);
    expect(project.read('.ai/index.md')).toMatch(/^# Our notes\n[\s\S]*Reworded/);
    expect(project.read('.ai/triggers.yaml')).toMatch(/^# Generated[\s\S]*crash/);
    expect(project.read('.ai/triggers.yaml')).toContain(mine);
    expect(await project.fire('topic', 'billing')).toContain('Ask first.');
  });
});

describe('adding a lesson', () => {
  it('writes a redacted guess with every key of the format, and no path of this machine', () => {
    add(`Mail ada@example.org about ${project.cwd}/src/a.ts`);
    const [, keys = '', text] = project.read('.ai/knowledge/K-0001.md').split('---\n');
    expect(parse(keys)).toMatchObject({ id: 'K-0001', type: 'lesson', status: 'guess', scope: 'project', fired: 0 });
    expect(text).toMatch(/^Mail \S+ about src\/a.ts\n$/);
    expect(text).not.toContain('ada@');
  });

  it('still fires on an error whose path and address it may not store', async () => {
    const error = `[auth] cannot read ${project.cwd}/key.pem as ada@example.org`;
    add('Words.', [error]);
    expect(project.list().lessons[0]?.triggers).toMatchObject([{ match: '[auth] cannot read *key.pem as *' }]);
    expect(await project.fire('error', error)).toContain('K-0001');
  });

  it("does not take over a deleted lesson's id, and with it that lesson's firings", async () => {
    project.lesson('K-0001', 'Words.', { triggers: { errors: ['boom'] } });
    await project.fire('error', 'boom');
    fs.rmSync(path.join(project.cwd, '.ai'), { recursive: true });
    add('Other words.');
    expect(project.list().lessons).toMatchObject([{ id: 'K-0002', fired: 0 }]);
  });

  it('does not write the same lesson twice, or reuse the id of an archived one', () => {
    project.write('.ai/archive/K-0004.md', 'gone');
    expect([add('Once.'), add('Once.')]).toMatchObject([{ id: 'K-0005' }, { id: 'K-0005', existed: true }]);
  });

  it.each([
    { text: ' ' },
    { type: 'rumour' },
    { scope: 'lib:../../x@1' },
    { scope: 'constructor' },
    { triggers: { errors: [''] } },
  ])('refuses %j', (input) => {
    const adding = () => addLesson(project.pantry, project.location, { text: 'Words.', ...input });
    expect(adding).toThrow(expect.objectContaining({ code: 'usage' }));
    expect(project.has('.ai')).toBe(false);
  });
});
