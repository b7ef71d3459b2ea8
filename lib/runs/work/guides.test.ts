import path from 'node:path';
import { expect, test } from 'vitest';
import { FIX, Workshop } from '@/e2e/support/runs';

test('a run is named the guides that apply, and given only those that its worktree lacks', async () => {
  const shop = new Workshop();
  const guide = (topic: string, text: string) => `---\ntriggers:\n  topics: [${topic}]\n---\n${text}\n`;
  shop.commit({ '.ai/guides/sums.md': guide('total', 'Add twice.') });
  shop.sandbox.write(path.join(shop.project, '.ai/guides/money.md'), guide('total', 'Count in cents.'));
  shop.sandbox.write(path.join(shop.project, '.ai/guides/login.md'), guide('login', 'Hash passwords.'));
  const { worker } = shop.cast([FIX]);
  await shop.work();
  const prompt = worker.calls()[0]?.prompt;
  expect(prompt).toContain('.ai/guides/sums.md (topic: total)');
  expect(prompt).toContain('Count in cents.');
  expect(prompt).not.toMatch(/Add twice|Hash passwords/);
});
