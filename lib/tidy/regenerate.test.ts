import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { list, tidyAll } from '@/e2e/support/tidying';
import { markGenerated } from '@/lib/core/skills/generated';
import type { Harness } from '../harness/harness';
import { listCommands, setApproval } from './commands';
import { finishTidy } from './finish';
import { prepareTidy, tickedIds } from './prepare';
import { TIDY_SKILL } from './skill';

let repo: Repository;
const readSessions = async () => [];

beforeEach(() => {
  repo = new Repository();
});

describe('generated skills', () => {
  const [ONE, TWO] = ['.one/ship/SKILL.md', '.two/ship/SKILL.md'];
  const [older, newer] = [markGenerated('Ship it.'), markGenerated('Test it, then ship it.')];

  async function run(listOnly = false) {
    const harnesses = ['one', 'two', 'unused'].map((id) => ({ id, projectPlaces: { skills: [`.${id}`] } }) as Harness);
    return (await prepareTidy({ ...repo.sandbox.pantry, harnesses }, repo.cwd, { readSessions, listOnly })).report;
  }

  function commitCopies(first: string, second: string): void {
    repo.commit({ [ONE]: first, [TWO]: second });
    fs.utimesSync(path.join(repo.cwd, ONE), 0, 0);
  }

  test('a stale copy follows the newest, which does not stop the next run', async () => {
    commitCopies(older.replaceAll('\n', '\r\n'), newer);
    await run();
    expect(repo.read(ONE)).toBe(newer);
    expect(await run()).toMatchObject({ stopped: null, fixes: [] });
  });

  test('a run that only lists changes nothing', async () => {
    commitCopies(older, newer);
    await run(true);
    expect(repo.read(ONE)).toBe(older);
  });

  test.each([`${older}Mine.\n`, older.replace('Ship', 'Sign'), 'All mine.'])('%j is never replaced', async (text) => {
    commitCopies(text, newer);
    expect((await run()).fixes).toMatchObject([{ outcome: 'skipped' }]);
    expect([repo.read(ONE), repo.read(TWO)]).toEqual([text, newer]);
  });

  test("a missing copy is added for each harness in use, and tidy's own skill follows the product", async () => {
    repo.commit({ '.one/tidy/SKILL.md': older, '.two/other/SKILL.md': 'By hand.' });
    await run();
    expect([repo.read('.one/tidy/SKILL.md'), repo.read('.two/tidy/SKILL.md')]).toEqual([TIDY_SKILL, TIDY_SKILL]);
    expect([repo.has('.unused'), repo.has('.one/other')]).toEqual([false, false]);
  });

  test('nothing is written through a link out of the project', async () => {
    fs.symlinkSync(repo.sandbox.userHome, path.join(repo.cwd, '.two'));
    repo.commit({ [ONE]: newer });
    await run();
    expect(repo.has(TWO)).toBe(false);
  });
});

describe('commands in the settings', () => {
  const configure = (tidy: object) => repo.commit({ '.pantry-signals.json': JSON.stringify({ tidy }) });
  const commands = () => listCommands(repo.sandbox.pantry, repo.cwd);
  const approveAll = (approved = true) =>
    setApproval(
      repo.sandbox.pantry,
      repo.cwd,
      commands().map(({ id }) => id),
      approved,
    );

  async function sayYes(meanwhile = () => {}) {
    const prepared = await prepareTidy(repo.sandbox.pantry, repo.cwd, { readSessions });
    meanwhile();
    return finishTidy(prepared, {
      ids: [...tickedIds(prepared.report), ...prepared.report.commands.map(({ id }) => id)],
    });
  }

  test('run once approved, and never before, in a listing, or after the approval is withdrawn', async () => {
    configure({ regenerate: ['echo graph >> .env'], steps: [{ name: 'Prune', commands: ['echo step >> .env'] }] });
    await sayYes();
    approveAll();
    await list(repo);
    expect(repo.has('.env')).toBe(false);
    await sayYes();
    approveAll(false);
    await sayYes();
    expect(repo.read('.env')).toBe('graph\nstep\n');
  });

  test('need a new approval after any edit, even one made while the owner looks at the list', async () => {
    configure({ steps: [{ name: 'Prune', commands: ['echo one > .env'] }] });
    approveAll();
    await sayYes(() => configure({ steps: [{ name: 'Prune', commands: ['echo one  > .env'] }] }));
    await sayYes();
    expect(repo.has('.env')).toBe(false);
  });

  test('are approved for one project only', async () => {
    configure({ regenerate: ['echo graph > .env'] });
    approveAll();
    repo = new Repository(repo.sandbox, 'other');
    configure({ regenerate: ['echo graph > .env'] });
    expect(commands()).toMatchObject([{ approved: false }]);
  });

  test('cannot hide a part of their text', () => {
    configure({ regenerate: ['make\nrm x\u202e'] });
    expect(commands()[0]?.shown).toBe('"make\\nrm x\\u{202e}"');
  });

  test('report a failure with its output, and end their step there', async () => {
    configure({ steps: [{ name: 'Prune', commands: ['echo no daemon >&2; exit 3', 'echo on > .env'] }] });
    approveAll();
    repo.merged('done');
    const { fixes } = await sayYes();
    expect(fixes).toMatchObject([{ outcome: 'failed', detail: 'Exited with 3.\nno daemon' }, { outcome: 'skipped' }]);
    expect([repo.has('.env'), repo.branches()]).toEqual([false, ['main']]);
  });

  test('that do not parse stop everything, since they may protect a branch', async () => {
    repo.merged('done');
    configure({ protected: 'done' });
    await expect(tidyAll(repo)).rejects.toThrow('"tidy.protected": expected array');
  });
});

test("the lessons' index is regenerated, which does not stop the next run, and their clean-up is listed", async () => {
  const fields = 'id: K-0001\ntype: fact\nstatus: confirmed\nscope: project\nevidence: src/gone.ts:12';
  repo.commit({ '.ai/knowledge/K-0001.md': `---\n${fields}\n---\nPrices are in cents.\n` });
  expect((await list(repo)).lessons).toEqual([expect.stringContaining('src/gone.ts')]);
  expect(repo.has('.ai/index.md')).toBe(false);
  await tidyAll(repo);
  expect(repo.read('.ai/index.md')).toContain('Prices are in cents.');
  expect((await list(repo)).stopped).toBeNull();
  fs.appendFileSync(path.join(repo.cwd, '.ai/index.md'), 'A note of my own.\n');
  expect((await list(repo)).stopped).toContain('.ai/index.md');
});
