import { expect, it } from 'vitest';
import { FIX, Workshop } from '@/e2e/support/runs';
import { approve } from '../backlog/approvals';
import { beatOnce } from '../beat';
import { planRun } from './plan';

const MANIFEST = { 'package.json': '{"scripts":{"test":"node check.cjs"}}', 'package-lock.json': '{}' };

it("offers the profile's checks in a preview, and never in a beat", async () => {
  const shop = new Workshop();
  shop.commit(MANIFEST);
  shop.cast([FIX]);
  const item = await shop.add({ checks: [] });
  approve(shop.pantry, item);
  const projects = [shop.project];
  expect((await planRun(shop.pantry, projects, item)).item.contract.checks).toEqual(['npm install', 'npm test']);
  expect((await beatOnce(shop.pantry, { projects, all: projects }, false)).next?.item.contract.checks).toEqual([]);
});

it('tells the worker the profile and the route, which the run keeps', async () => {
  const shop = new Workshop();
  const guide = (topic: string) => `---\ntriggers:\n  topics: [${topic}]\n---\nThe whole guide.\n`;
  shop.commit({ ...MANIFEST, '.ai/guides/sums.md': guide('total'), '.ai/guides/colours.md': guide('contrast') });
  const { worker } = shop.cast([FIX]);
  await shop.work();
  expect(shop.runs()[0]?.contract.guides).toEqual(['.ai/guides/sums.md (topic: total)']);
  expect(worker.calls()[0]?.prompt).toMatch(/sums\.md \(topic: total\)[\s\S]*test: npm test/);
  expect(worker.calls()[0]?.prompt).not.toMatch(/colours|The whole guide/);
});
