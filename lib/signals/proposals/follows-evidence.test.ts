import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { passed } from '@/e2e/support/lessons';
import { Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { costInWords } from './cost';
import { targetFiles } from './targets';
import { dropQuote, merge } from './triage';
import { decide, undo } from './verdict';
import { withMerged } from './with-merged';

const TYPES = 'Regenerate the GraphQL types';
const SITEMAP = 'Export the sitemap';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const diffOf = (id: string) => previewApply(timeline.pantry, id).files[0]?.diff;

test.each([
  [{ turns: 0, failures: 63, minutes: 40 }, 63, 'failed in 63 sessions, about 40 minutes'],
  [{ turns: 14, failures: 1, minutes: 190 }, 9, 'typed 14 times in 9 sessions, about 3 hours'],
  [{ turns: 0, failures: 0, minutes: 0 }, 3, 'seen in 3 sessions'],
])('a cost of %j in %i sessions reads "%s"', (cost, sessions, words) => {
  expect(costInWords({ cost, sessions })).toBe(words);
});

test("dropped quotes' words leave the draft at once, stay out of later ones, and return on undo", async () => {
  const stray = 'Regenerate the billing GraphQL types';
  await timeline.repeat(5, [stray]);
  await timeline.repeat(3, [TYPES]);
  const [{ id, title, evidence }] = await timeline.harvest();
  expect([title, evidence.length]).toEqual([stray, 8]);

  const strays = evidence.filter(({ quote }) => quote === stray);
  for (const { signal } of strays) dropQuote(timeline.pantry, { id }, signal);
  expect(timeline.proposals()).toMatchObject([{ title: TYPES, cost: { turns: 3 } }]);
  expect(diffOf(id)).toContain(TYPES);
  expect(diffOf(id)).not.toMatch(/billing/i);

  await timeline.session([TYPES]);
  const [later] = await timeline.harvest();
  expect(fs.readFileSync(later.file, 'utf8')).toContain(`\n# ${TYPES}\n`);
  expect(diffOf(id)).not.toMatch(/billing/i);

  for (const _ of strays) undo(timeline.pantry, { id });
  expect((await timeline.harvest())[0].title).toBe(stray);
});

async function withStrayProject() {
  const blog = timeline.sandbox.makeRepository('blog');
  await timeline.repeat(3, [TYPES]);
  await timeline.session([TYPES], { cwd: blog });
  const [{ id, project, evidence }] = await timeline.harvest();
  expect(project).toBeNull();
  const dropStray = () => dropQuote(timeline.pantry, { id }, evidence[3].signal);
  return { id, blog, dropStray };
}

test("dropping another project's only quote narrows the change, for good once it is accepted", async () => {
  const { id, blog, dropStray } = await withStrayProject();
  expect(dropStray().project).toBe(timeline.project);
  expect(undo(timeline.pantry, { id }).project).toBeNull();

  dropStray();
  const preview = previewApply(timeline.pantry, id);
  expect(path.relative(timeline.project, preview.files[0].file)).not.toMatch(/^\.\./);
  applyProposal(timeline.pantry, preview);
  await timeline.repeat(3, [TYPES], { cwd: blog });
  await timeline.session([TYPES]);
  const later = await timeline.harvest();
  expect(later.find((one) => one.id === id)).toMatchObject({ project: timeline.project, sessions: 4 });
  expect(later.filter((one) => one.id !== id)).toMatchObject([{ project: blog, status: 'open' }]);
  expect(undoApply(timeline.pantry, id).files).toHaveLength(preview.files.length);
});

test('a change that was accepted for all projects stays so', async () => {
  const { id, dropStray } = await withStrayProject();
  decide(timeline.pantry, { id, verdict: 'accept' });
  expect(dropStray().project).toBeNull();
});

test("a merge across projects leaves an edit in its own project's file", async () => {
  const plan = await timeline.propose(TYPES);
  const edit = { ...plan, change: { type: 'edit', path: 'AGENTS.md', before: 'npm', after: 'bun' } as const };
  const merged = withMerged(edit, { ...plan, project: '/srv/blog' });
  expect(targetFiles(timeline.pantry, merged)).toEqual([path.join(timeline.project, 'AGENTS.md')]);
});

test('a merge keeps the quotes and steps of a proposal from the same sessions, and undo parts them', async () => {
  await timeline.repeat(3, [TYPES, passed('npm run codegen'), 'thanks', SITEMAP, passed('npm run sitemap')]);
  await timeline.repeat(4, [SITEMAP, passed('npm run sitemap')]);
  await timeline.repeat(4, [TYPES, passed('npm run codegen')]);
  const before = await timeline.harvest();
  const [types, sitemap] = [TYPES, SITEMAP].map(
    (title) => before.find((proposal) => proposal.title === title)?.id ?? '',
  );

  const survivor = merge(timeline.pantry, { id: sitemap }, types);
  expect(survivor).toMatchObject({ sessions: 11, evidence: { length: 14 }, merged: [{ id: sitemap, title: SITEMAP }] });
  expect(diffOf(types)).toMatch(/npm run codegen[\s\S]*\d\. Export the sitemap[\s\S]*npm run sitemap/);
  expect((await timeline.harvest())[0].draft).toBe(survivor.draft);

  undo(timeline.pantry, { id: sitemap });
  expect(timeline.proposals().map(({ draft }) => draft)).toEqual(before.map(({ draft }) => draft));
});

test('an edit outlives a rejection', async () => {
  const { id } = await timeline.propose(TYPES);
  decide(timeline.pantry, { id, verdict: 'accept', title: 'Codegen', draft: 'Run the generator.' });
  decide(timeline.pantry, { id, verdict: 'reject' });
  expect(decide(timeline.pantry, { id, verdict: 'accept' })).toMatchObject({ status: 'edited', title: 'Codegen' });
  expect(diffOf(id)).toContain('+Run the generator.');
});

test('a preview made before a rejection writes nothing', async () => {
  const { id } = await timeline.propose(TYPES);
  const preview = previewApply(timeline.pantry, id);
  decide(timeline.pantry, { id, verdict: 'reject' });
  expect(() => applyProposal(timeline.pantry, preview)).toThrow('is now rejected');
  expect(fs.existsSync(preview.files[0].file)).toBe(false);
});

test('a skill that was deleted by hand can be applied again, and that undone', async () => {
  const { id } = await timeline.propose(TYPES);
  const first = previewApply(timeline.pantry, id);
  const [{ file }] = first.files;
  applyProposal(timeline.pantry, first);
  expect(() => previewApply(timeline.pantry, id)).toThrow('already applied');

  fs.rmSync(path.dirname(file), { recursive: true });
  applyProposal(timeline.pantry, previewApply(timeline.pantry, id));
  expect(fs.readFileSync(file, 'utf8')).toContain(TYPES);
  expect(undoApply(timeline.pantry, id).proposal).toMatchObject({ status: 'accepted', appliedAt: null });
  expect(fs.existsSync(file)).toBe(false);
});
