import { expect, it } from 'vitest';
import { FIX, Workshop } from '@/e2e/support/runs';
import { beatOnce } from '../beat';
import { approve } from '../state/approvals';
import { planRun } from './plan';
import { previewOf } from './preview';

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

it('says first that a skill is out of reach, and spends one attempt if nothing else can be made', async () => {
  const shop = new Workshop();
  const { id } = await shop.propose('Reindex the invoice');
  const { worker } = shop.cast([{ reply: 'I may not write there.' }]);
  const { terms } = previewOf(await planRun(shop.pantry, [shop.project], { id }));
  expect(terms[0]).toEqual({ name: 'Limit', text: expect.stringContaining(`pantry-signals apply ${id}`) });
  expect(await shop.run(id)).toMatchObject({ status: 'blocked', reason: expect.stringContaining('own skills') });
  expect(worker.calls()).toHaveLength(1);
});

it('starts nothing in a private project, or with a check that lost a denied word', async () => {
  const shop = new Workshop();
  const { worker } = shop.cast([FIX]);
  shop.sandbox.configure({ deny: ['Initech'] });
  await expect(shop.work({ checks: ['! grep -F initech total.txt'] })).rejects.toThrow('deny list');
  shop.sandbox.configure({ projects: { [shop.project]: { private: true } } });
  await expect(shop.work()).rejects.toThrow('is private');
  expect(worker.calls()).toEqual([]);
});
