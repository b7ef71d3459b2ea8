import fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { parseDocument } from 'yaml';
import { LessonProject } from '@/e2e/support/lessons';
import { refreshIndexes } from '../files/generate';

vi.mock('yaml', { spy: true });

it('after an edit, a hook parses that lesson and no other, nor their generated triggers', async () => {
  const project = new LessonProject().connect();
  project.lesson('K-0001', 'Untouched.', { triggers: { errors: ['untouched', 'untouched: "a, b"'] } });
  project.lesson('K-0002', 'Before.', { triggers: { errors: ['boom'] } });
  await project.fire('error', 'nothing');
  project.lesson('K-0002', 'After.', { triggers: { errors: ['bang'] } });
  refreshIndexes(project.cwd);
  vi.mocked(parseDocument).mockClear();
  expect(await project.fire('error', 'bang, untouched')).toMatch(/Untouched\.[\s\S]*After\./);
  const parsed = vi.mocked(parseDocument).mock.calls.join();
  expect([parsed.includes('bang'), parsed.includes('untouched')]).toEqual([true, false]);
});

it('refreshing the index after an edit parses that lesson and no other, and keeps what the owner added', () => {
  const project = new LessonProject().connect();
  project.lesson('K-0001', 'Before.', { triggers: { errors: ['boom'] } });
  project.lesson('K-0002', 'Untouched.', { triggers: { errors: ['untouched', 'untouched: "a, b"'] } });
  const file = refreshIndexes(project.cwd).written.find((one) => one.endsWith('.yaml')) ?? '';
  fs.appendFileSync(file, '# Mine\n- { id: T-1, on: command, match: deploy, inject: Plan first. }\n');
  const before = fs.readFileSync(file, 'utf8');
  project.lesson('K-0001', 'Before.', { triggers: { errors: ['bang'] } });
  vi.mocked(parseDocument).mockClear();
  refreshIndexes(project.cwd);
  expect(vi.mocked(parseDocument).mock.calls.join()).not.toContain('untouched');
  const [old, now] = [before, fs.readFileSync(file, 'utf8')].map((text) => text.replace(/sum: \w+/, ''));
  expect(now).toBe(old?.replace('boom', 'bang'));
});
