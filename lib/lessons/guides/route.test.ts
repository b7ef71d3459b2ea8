import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { locateProject } from '@/lib/core/projects/locate';
import type { Contract } from '@/lib/tasks/contract/contract';
import { readContract } from '@/lib/tasks/contract/read-contract';
import { startGuidedTask } from './start';

let timeline: Timeline;
const write = (file: string, text = '') => timeline.sandbox.write(path.join(timeline.project, file), text);
const guide = (name: string, lists: string) =>
  write(`.ai/guides/${name}.md`, `\ufeff---\r\ntriggers:\r\n  ${lists}\r\n---\r\nThe whole guide.\r\n`);
const start = (work: Partial<Contract> = {}) =>
  startGuidedTask(timeline.pantry, locateProject(timeline.project), { session: 'A', goal: 'It works', ...work });

beforeEach(() => {
  timeline = new Timeline();
});

test.each<[Partial<Contract>, string[]]>([
  [{}, ['none applies (no-match)']],
  [{ scope: ['**'] }, ['none applies (no-match)']],
  [{ goal: 'Use the latest driver' }, ['none applies (no-match)']],
  [{ scope: ['web'], outOfScope: ['web/pages'] }, ['none applies (no-match)']],
  [{ scope: ['web'] }, ['.ai/guides/access.md (scope: *.tsx)']],
  [{ scope: ['src/auth/new.ts'] }, ['.ai/guides/security.md (scope: src/auth/**)']],
  [{ checks: ['npx vitest run'] }, ['.ai/guides/testing.md (check: vitest)']],
  [
    { goal: 'Tests cover src/auth/login.ts' },
    ['.ai/guides/security.md (goal-path: src/auth/**)', '.ai/guides/testing.md (topic: test)'],
  ],
])('the plan of %j records %j', async (work, guides) => {
  write('web/pages/home.tsx');
  guide('access', 'files: [“*.tsx”]');
  guide('security', 'files: src/auth/**');
  guide('testing', 'topics: [test]\r\n  commands: [vitest]');
  const plan = fs.readFileSync((await start(work)).plan, 'utf8');
  expect(readContract(plan)).toMatchObject({ guides, criteria: [] });
  expect(plan).not.toContain('The whole guide');
});

test('having no guides differs from having one that cannot be read', async () => {
  expect((await start()).contract.guides).toEqual(['none applies (no-guides)']);
  write('.ai/guides/style.md', '---\npaths: [src]\n---\nBe brief.\n');
  expect(await start()).toMatchObject({
    contract: { guides: ['.ai/guides/style.md (unreadable)'] },
    warnings: [expect.stringContaining('Under "triggers:"')],
  });
});

test("the manual's guide gives the manual's route", async () => {
  const manual = fs.readFileSync(new URL('../../../docs/roles.md', import.meta.url), 'utf8');
  write('.ai/guides/security.md', /```text\n(.*?)```/s.exec(manual)?.[1]);
  const { guides } = (await start({ goal: 'The login page loads' })).contract;
  expect(guides).toEqual(['.ai/guides/security.md (topic: login)']);
  expect(manual).toContain(`\`${guides}\``);
});
