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
