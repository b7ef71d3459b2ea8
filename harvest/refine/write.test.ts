import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { ASKING, cite, idOf, Refining } from '@/e2e/support/refining';
import { ran } from '@/e2e/support/typed-history';
import { answerPacket, nextPacket } from '@/harvest/run/refine/packets';
import { previewApply } from '@/lib/apply/preview';
import { ruleTargets } from '@/lib/core/rules/placement';
import { effectsOf } from '@/lib/scores/effect/effect';
import { loadBoard } from '@/lib/signals/proposals/board';
import { decide } from '@/lib/signals/proposals/verdict';
import { listSetAside } from '@/lib/signals/refined/set-aside';
import { excerptOf } from './packets/passages';

const RULES = '# Rules\n\n- Run the tests.\n- Keep it short.\n- Keep it short.\n';

let world: Refining;
let rulesFile: string;
beforeEach(async () => {
  world = new Refining();
  rulesFile = path.basename(world.sandbox.write(ruleTargets(world.pantry, world.project)[0], RULES));
  world.sandbox.write(path.join(world.project, 'package.json'), '{"scripts": {"todos": "leasot src"}}');
  await world.say(ASKING, [ran('make audit TARGET=web')]);
  await world.find((packet) => [cite(packet, ASKING)]);
});

const skill = (...steps: unknown[]) => ({
  change: { type: 'skill', name: 'Loose Ends', phrasings: ['never said'], steps },
});

test('the packet shows the episodes, and the rules and scripts of the project', async () => {
  const { prompt } = await world.packet();
  for (const line of [
    `owner: ${ASKING[0]}`,
    'ran: make audit TARGET=web',
    '| - Run the tests.',
    'script npm run todos',
    'profile stack: JavaScript',
  ])
    expect(prompt).toContain(line);
});

test('a command that was neither run nor defined is marked in the preview', async () => {
  const steps = [
    { run: 'make audit TARGET=<name>' },
    'List the gaps.',
    { run: 'npm run todos' },
    { run: 'make publish' },
  ];
  await world.write(skill(...steps));
  const [proposal] = world.proposals();
  expect(proposal.change).toMatchObject({ name: 'loose-ends', phrasings: ASKING.slice(0, 2) });
  expect(proposal.draft).toMatch(/make audit.*List the gaps.*npm run todos/s);
  expect(proposal.unverified).toEqual(['make publish']);
  expect(previewApply(world.pantry, proposal.id).notes[0]).toMatch(/^Unverified: .*make publish$/);
});

test('a hazardous draft is dropped, and its pattern is not sent again', async () => {
  expect(await world.write(skill({ run: 'git push --force' }))).toMatchObject({
    rewritten: 0,
    dropped: { hazardous: 1 },
  });
  expect(world.proposals()[0].draft).not.toContain('force');
  expect(await nextPacket(world.pantry)).toBeNull();
});

test('an edit to a rule that was shown is applied to that file', async () => {
  await world.write({
    change: {
      type: 'edit',
      path: rulesFile,
      before: '- Run the tests.',
      after: '- Run the tests, and list what is left.',
    },
  });
  const [{ id }] = world.proposals();
  expect(JSON.stringify(previewApply(world.pantry, id))).toContain('+- Run the tests, and list what is left.');
});

test.each([
  ['a file that was not shown', 'package.json', 'leasot src'],
  ['a file outside the project', '../home/.profile', 'export'],
  ['text that is not there', undefined, '- Skip the tests.'],
  ['text that is there twice', undefined, '- Keep it short.'],
])('an edit of %s is dropped', async (_, file, before) => {
  world.sandbox.write('.profile', 'export A=1\n');
  const tally = await world.write({ change: { type: 'edit', path: file ?? rulesFile, before, after: 'x' } });
  expect(tally).toMatchObject({ rewritten: 0, dropped: { 'bad-edit': 1 } });
});

test('a voice rule cites two sentences that the owner did type', async () => {
  await world.write({
    change: {
      type: 'voice',
      text: 'Name the gaps.',
      counterexample: 'All done!',
      citations: ['I love lists', ASKING[2]],
    },
  });
  expect(world.proposals()[0].change).toMatchObject({
    file: 'voice',
    counterexample: 'All done!',
    citations: [ASKING[2], ASKING[0]],
  });
});

test('a lesson needs an error that was seen', async () => {
  const tally = await world.write({ change: { type: 'lesson', text: 'Install it.', errors: ['command not found'] } });
  expect(tally).toMatchObject({ rewritten: 0, dropped: { 'false-quote': 1 } });
});

test("the owner's edit beats the model's, even if it comes while the model writes", async () => {
  const packet = await world.packet();
  const [{ id }] = world.proposals();
  decide(world.pantry, { id, verdict: 'accept', title: 'My own title' });
  const reply = JSON.stringify({ drafts: [{ id: 'w1', title: 'Its title', ...skill('List the gaps.') }] });
  expect(await answerPacket(world.pantry, packet.id, reply)).toMatchObject({ dropped: { overruled: 1 } });
  expect(world.proposals()).toMatchObject([{ title: 'My own title' }]);
  await expect(world.packet({ proposal: id })).rejects.toThrow('your version stands');
});

test('what is not worth writing is set aside, and later sightings do not bring it back', async () => {
  await world.write({ nothing: 'A question, not a habit.' });
  expect(listSetAside(world.pantry)).toMatchObject([{ why: 'A question, not a habit.' }]);
  await world.say(['so what remains']);
  await world.find((packet) => [cite(packet, ['so what remains'], { same: [idOf(packet, 'loop', 'k')] })]);
  expect(world.proposals()).toEqual([]);
  expect(listSetAside(world.pantry)).toMatchObject([{ sessions: 4 }]);
});

test('a true habit with nothing to write waits in the queue, until it is written', async () => {
  await world.write({ thin: true });
  const [{ id }] = world.proposals();
  expect(world.proposals()).toMatchObject([{ status: 'queued', queuedBecause: 'thin', thin: true, daysLeft: null }]);
  expect(listSetAside(world.pantry)).toEqual([]);

  const packet = await world.packet({ proposal: id });
  await answerPacket(world.pantry, packet.id, JSON.stringify({ drafts: [{ id: 'w1', ...skill('List the gaps.') }] }));
  expect(world.proposals()).toMatchObject([{ id, status: 'open', thin: false, daysLeft: 14 }]);
});

test('one proposal can be written by itself, with no reading first', async () => {
  const { id } = await world.propose('Reindex the invoice');
  const packet = await world.packet({ proposal: id });
  expect(packet.prompt.match(/^==== w\d+/gm)).toHaveLength(1);
  await answerPacket(world.pantry, packet.id, JSON.stringify({ drafts: [{ id: 'w1', ...skill('Ask which year.') }] }));
  expect(world.proposals().find((one) => one.id === id)).toMatchObject({
    by: 'refine',
    draft: expect.stringContaining('Ask which year.'),
  });
});

test('effect counts only the sessions that refine has read, since the harvest cannot see this pattern', async () => {
  await world.write({ change: { type: 'rule', text: 'End by listing what is missing.' } });
  const [{ id }] = world.proposals();
  decide(world.pantry, { id, verdict: 'accept' });
  world.goTo(2);
  await world.say(['so what remains', 'Paint the harbour wall']);
  await world.harvest();
  const after = () => effectsOf(world.pantry, loadBoard(world.pantry)).get(id)?.after;
  expect(after()).toEqual({ hits: 0, sessions: 0 });
  await world.find((packet) => [cite(packet, ['so what remains'], { same: [idOf(packet, 'loop', 'k')] })]);
  expect(after()).toEqual({ hits: 1, sessions: 2 });
});

test('a line of a doc that the rules point to is shown beside its pattern, and may be edited', async () => {
  const line = 'Before you stop, say what is left to do.';
  const filler = Array.from({ length: 400 }, (_, at) => `Harbour wall ${at} is painted blue in spring.`);
  world.sandbox.write(path.join(world.project, rulesFile), 'See [the guide](docs/ways.md) and ../home/diary.md.\n');
  world.sandbox.write(path.join(world.project, 'docs/ways.md'), [...filler, line].join('\n'));
  world.sandbox.write(path.join(world.project, 'docs/unnamed.md'), 'Say what is left of the budget.\n');
  world.sandbox.write(path.join(world.project, '../home/diary.md'), 'Say what is left of the cake.\n');
  const { prompt } = await world.packet();
  expect(prompt).toContain(`-- nearest lines in the owner's files\nfile docs/ways.md\n| ${line}`);
  expect(prompt).not.toMatch(/Harbour wall|budget|cake/);
  const change = { type: 'edit', path: 'docs/ways.md', before: line, after: `${line}\nName what you skipped.` };
  expect(await world.write({ change })).toMatchObject({ rewritten: 1 });
});

test('a long rules file gives each pattern its lines, however much it says on another', () => {
  const text = [...Array.from({ length: 99 }, (_, at) => `Deploy staging build ${at}.`), 'Sign each tag.'].join('\n');
  expect(excerptOf(text, [['Deploy the staging build'], ['Tag it']], 300)).toContain('Sign each tag.');
});

test('the packet tells on how many days a pattern was seen, and which of its files are gone', async () => {
  world.sandbox.write(path.join(world.project, 'kept.md'), 'Here.\n');
  const edits = ['kept.md', 'scratch.md'].map((name) => ({
    type: 'edit' as const,
    path: path.join(world.project, name),
  }));
  await world.repeat(3, ['Reindex the invoice', ...edits]);
  const { id } = (await world.harvest()).find(({ title }) => title.includes('Reindex')) ?? { id: '' };
  const { prompt } = await world.packet({ proposal: id });
  expect(prompt).toMatch(/\(sessions: 3; days: 1, \d{4}-\d\d-\d\d; scope/);
  expect(prompt).toContain('-- not in the project now: scratch.md\n');
});

test('a habit that already uses a skill reaches Write, with that skill', async () => {
  const [folder] = world.pantry.harnesses.flatMap((harness) => harness.userPlaces(world.pantry).skills);
  const body = '---\nname: reindex-invoice\ndescription: Reindex the invoice\n---\nWarm the cache first.\n';
  world.sandbox.write(path.join(folder, 'reindex-invoice/SKILL.md'), body);
  await world.write({ keep: true });
  await world.repeat(3, ['Reindex the invoice', { type: 'skill', by: 'agent', name: 'reindex-invoice' }]);
  const prompts = ['p1', 'p2', 'p3'].map((id) => ({ id, quote: 'Reindex the invoice' }));
  await world.find(() => [{ kind: 'routine', title: 'Reindex the invoice', prompts }]);
  expect((await world.packet()).prompt).toMatch(/w1 routine: Reindex the invoice.*\| Warm the cache first/s);
});
