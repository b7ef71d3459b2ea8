import fs from 'node:fs';
import path from 'node:path';
import { assert, beforeEach, describe, expect, it } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { CHECK, FIX, Workshop } from '@/e2e/support/runs';
import { standIn } from '@/e2e/support/stand-in';
import { harvest } from '@/harvest/run/harvest';
import { iso } from '@/lib/base/time';
import { RELEASE } from '@/lib/core/pantry/release';
import { setProjectMark } from '@/lib/core/pantry/update-config';
import { beatOnce } from '../beat';
import { runNewsSince, runSections } from '../digest/news';
import { landRun } from '../merge/land';
import { approvalOf, approve } from '../state/approvals';
import { readItems, setItemStatus } from '../state/backlog-file';
import { readBudget } from '../state/budget';
import { saveRun } from '../state/store';
import { takeDueTurns } from './due';
import { takeTurn } from './engine';
import { type Settings, switchRole } from './log';
import { planRole } from './plan';
import { requireRole } from './role';
import { readRoleStatuses } from './status';
import { judgeSuggestion, requireSuggestion, type Verdict } from './suggestions';

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
let shop: Workshop;
let calls: ReturnType<typeof standIn>['calls'];

function goTo(day: number): void {
  shop.goTo(day);
  shop.sandbox.env.GIT_COMMITTER_DATE = iso(shop.pantry.now());
}

beforeEach(() => {
  shop = new Workshop();
  goTo(-5);
  shop.git('commit', '--quiet', '--amend', '--no-edit');
  goTo(0);
  answers();
});

function answers(...moves: object[]): void {
  ({ calls } = standIn(shop.sandbox, 'claude-code', [{ reply: `So.\n${JSON.stringify({ moves })}` }]));
}
const plan = (name: string, settings?: Settings) =>
  planRole(shop.pantry, shop.project, requireRole(shop.pantry, name), settings);
async function turn(name: string, moves: object[], settings?: Settings) {
  answers(...moves.map((move) => ({ text: 'Because.', ...move })));
  const planned = await plan(name, { harness: 'claude-code', ...settings });
  if (typeof planned === 'string') throw new Error(planned);
  return takeTurn(shop.pantry, planned);
}
async function refused(name: string, moves: object[], reason: string, settings?: Settings) {
  const before = shop.items();
  expect(await turn(name, moves, settings)).toMatchObject({
    outcome: 'refused',
    reason: expect.stringContaining(reason),
  });
  expect(shop.items()).toEqual(before);
}
const statusOf = (name: string) =>
  readRoleStatuses(shop.pantry, [shop.project]).statuses.find((one) => one.name === name);
const judge = (name: string, verdict: Verdict) =>
  judgeSuggestion(
    shop.pantry,
    requireSuggestion(shop.pantry, [shop.project], statusOf(name)?.waiting[0]?.id ?? ''),
    verdict,
  );
const beat = () => beatOnce(shop.pantry, { projects: [shop.project], all: [shop.project] }, false);
const takeDue = () => takeDueTurns(() => shop.pantry, shop.project);
const troubles = () =>
  readRoleStatuses(shop.pantry, [shop.project]).statuses.flatMap(({ name, trouble }) =>
    trouble ? `${name} ${trouble.type}` : [],
  );
async function land(writes = FIX.writes) {
  shop.cast([{ writes }]);
  return landRun(shop.pantry, await shop.work());
}

describe('owner', () => {
  it('makes one move, on an item that allows it, and a drop waits for a yes', async () => {
    expect(await plan('owner')).toBe('No item is ready or blocked.');
    const [first, { id: item }] = [await shop.add(), await shop.add({ goal: 'The header is bold' })];
    await refused(
      'owner',
      [
        { move: 'drop', item },
        { move: 'drop', item: first.id },
      ],
      'at most 1',
    );
    await refused('owner', [{ move: 'add', item, goal: 'More' }], 'expected one of');
    await refused('owner', [{ move: 'drop', item: 'item-none' }], 'There is no item');
    await refused('owner', [{ move: 'retry', item }], 'is ready, and not blocked');
    expect(await turn('owner', [{ move: 'reorder', item }])).toMatchObject({
      ...{ outcome: 'answered', version: RELEASE },
      promptVersion: requireRole(shop.pantry, 'owner').version,
    });
    await turn('owner', [{ move: 'drop', item }]);
    expect(shop.items()).toMatchObject([{ id: item, status: 'ready' }, { id: first.id }]);
    await judge('owner', 'rejected');
    expect(shop.items()[0]?.status).toBe('ready');
    await refused('owner', [{ move: 'drop', item }], 'suggested that before');
    await turn('owner', [{ move: 'drop', item: first.id }]);
    await judge('owner', 'accepted');
    expect(shop.items()[1]?.status).toBe('dropped');
  });

  it("gives no verdict on another role's item, and a late yes drops no finished work", async () => {
    shop.sandbox.write(path.join(shop.project, 'VISION.md'), 'Totals are right.');
    await turn('convergence', [{ move: 'add', goal: 'The total is 42', checks: [CHECK] }]);
    const item = shop.items()[0]?.id ?? '';
    await turn('owner', [{ move: 'drop', item }]);
    expect(statusOf('convergence')).toMatchObject({ verdicts: 0, waiting: [{ move: 'add' }] });
    setItemStatus(shop.pantry, { project: shop.project, item }, 'review');
    await expect(judge('owner', 'accepted')).rejects.toThrow('is review by now');
  });

  it('escalates after two attempts, then only after new ones or a cool-down, and a retry waits for a yes', async () => {
    shop.cast([FIX]);
    const run = await shop.work();
    const block = (times: number) => {
      saveRun(shop.pantry, { ...run, status: 'blocked', attempts: Array(times).fill(run.attempts[0]) });
      setItemStatus(shop.pantry, run, 'blocked');
    };
    const escalate = [{ move: 'escalate', item: run.item }];
    block(1);
    await refused('owner', escalate, 'needs two recorded attempts');
    block(2);
    expect((await turn('owner', escalate)).outcome).toBe('answered');
    await refused('owner', escalate, 'no attempt since');
    block(3);
    expect((await turn('owner', escalate)).outcome).toBe('answered');
    goTo(3);
    expect((await turn('owner', escalate)).outcome).toBe('answered');
    const [item] = readItems(shop.pantry, shop.project);
    assert(item);
    approve(shop.pantry, item, { harness: 'codex' });
    await turn('owner', [{ move: 'retry', item: run.item }]);
    expect([shop.items()[0]?.status, (await beat()).next]).toEqual(['blocked', null]);
    await judge('owner', 'accepted');
    expect(shop.items()).toMatchObject([{ status: 'ready', approved: true }]);
    expect(approvalOf(shop.pantry, item)?.harness).toBe('codex');
  });
});

it('convergence adds one item to an empty backlog, which waits for a yes, and is sent no secret', async () => {
  await expect(plan('convergence')).rejects.toThrow('VISION.md');
  shop.sandbox.write(path.join(shop.project, 'VISION.md'), `Totals are right. Deploy with ${TOKEN}`);
  const add = { move: 'add', goal: 'The total is 42', checks: [CHECK] };
  await refused('convergence', [add, { ...add, goal: 'More' }], 'at most 1');
  await refused('convergence', [{ move: 'add', goal: null }], 'The goal is empty');
  await refused('convergence', [{ ...add, checks: [`deploy ${TOKEN}`] }], 'holds a secret');
  expect((await turn('convergence', [{ move: 'nothing', text: TOKEN }])).moves).toMatchObject([{ text: '[secret]' }]);
  expect(calls()[0]?.prompt).toContain('Totals are right. Deploy with [secret]');
  expect(calls()[0]?.args).toContain('--tools=Read,Grep,Glob');
  expect(calls()[0]?.files).toEqual(['.git', ...shop.git('ls-files').split('\n')]);
  await turn('convergence', [{ move: 'ask' }]);
  await judge('convergence', 'rejected');
  await turn('convergence', [add]);
  expect([(await beat()).next, await plan('convergence')]).toEqual([null, 'The backlog is not empty.']);
  expect(statusOf('convergence')?.waiting).toHaveLength(1);
  await judge('convergence', 'accepted');
  expect((await beat()).next?.item.contract).toMatchObject({ goal: add.goal, checks: [CHECK] });
  expect(statusOf('convergence')).toMatchObject({ accepted: 1, verdicts: 2, precision: 0.5, waiting: [] });
});

it('watcher is held to what the approved probes showed, once for each landing', async () => {
  switchRole(shop.pantry, shop.project, 'watcher', true);
  expect((await beat()).roles).toEqual([]);
  await land();
  expect((await beat()).roles).toMatchObject([{ role: 'watcher' }]);
  await refused('watcher', [{ move: 'fine' }], 'expected one of');
  await refused('watcher', [{ move: 'broken', quote: 'made-up output' }], 'every probe passed');
  for (const move of ['works', 'precondition-missing', 'could-not-tell'])
    expect((await turn('watcher', [{ move }])).moves).toMatchObject([{ move, refusal: undefined }]);
  expect([(await beat()).roles, shop.items().length]).toEqual([[], 1]);
  shop.commit({ 'total.txt': '7\n' });
  await refused('watcher', [{ move: 'works' }], `"${CHECK}" failed`);
  expect(calls()[0]?.prompt).toContain('expected 42, found 7');
  expect(troubles()).toEqual(['watcher silent']);
  await turn('watcher', [{ move: 'broken', checks: ['echo mine'] }]);
  expect(shop.items()[1]).toMatchObject({ status: 'ready', approved: false, checks: [CHECK] });
});

it('watcher waits for a pull request, and takes a squash for its landing', async () => {
  shop.cast([FIX]);
  const run = await shop.work();
  const landing = { at: iso(shop.pantry.now()), commit: shop.git('rev-parse', run.branch), unattended: false };
  saveRun(shop.pantry, { ...run, status: 'landed', landing: { ...landing, pullRequest: 'https://example.com/1' } });
  expect(await plan('watcher')).toBe('No landing waits to be watched.');
  shop.git('merge', '--quiet', '--squash', run.branch);
  shop.git('commit', '--quiet', '--message=Squash');
  expect(await plan('watcher')).toMatchObject({ brief: { landing: { id: run.id } } });
});

it('audit misses nothing that merged while no beat came', async () => {
  switchRole(shop.pantry, shop.project, 'audit', true);
  goTo(0.1);
  shop.commit({ 'total.txt': '7\n' });
  goTo(3);
  await takeDue();
  const audited = () => statusOf('audit')?.last;
  expect(audited()).toMatchObject({ outcome: 'answered', at: iso(shop.pantry.now()), independent: false });
  goTo(5);
  expect((await beat()).roles).toEqual([]);
});

it('audit keeps only findings on a real line, and says when it is not independent', async () => {
  expect(await plan('audit')).toBe('Nothing merged in the last day.');
  await land();
  expect(await plan('audit')).toMatchObject({ offer: { harness: 'codex' }, independent: true });
  const real = { move: 'finding', file: './total.txt', line: 1, quote: '42' };
  const wrong = [{ file: 'none.txt' }, { file: '../shop/total.txt' }, { line: 9 }, { quote: '41' }];
  const { moves, independent } = await turn('audit', [...wrong.map((one) => ({ ...real, ...one })), real]);
  expect(calls()[0]?.prompt).toContain('-0\n+42');
  expect([independent, shop.items().length]).toEqual([false, 1]);
  expect(moves.map(({ refusal }) => refusal)).toEqual([
    ...['no file', 'no file', 'no line 9', 'does not say'].map((words) => expect.stringContaining(words)),
    undefined,
  ]);
  await judge('audit', 'accepted');
  expect(shop.items()[1]?.goal).toBe('Fix total.txt:1: Because.');
});

it('scout searches the web for one idea, with a source, a permissive licence and no code', async () => {
  const idea = { move: 'idea', goal: 'Totals are cached', source: 'https://example.com/cache', licence: 'MIT' };
  await refused('scout', [idea, idea], 'at most 1');
  await refused('scout', [{ ...idea, licence: undefined }], 'no licence');
  for (const licence of ['GNU GPL v3', 'MIT AND MPL-2.0', 'unknown'])
    await refused('scout', [{ ...idea, licence }], 'copyleft');
  await refused('scout', [{ ...idea, source: 'a blog' }], 'no web address');
  await refused('scout', [{ ...idea, text: 'Use const total = cache.get(key)' }], 'holds code');
  const { moves } = await turn('scout', [{ ...idea, licence: 'MIT OR Apache License 2.0' }]);
  expect(moves).toMatchObject([{ suggests: true, text: expect.stringContaining(idea.source) }]);
  expect(calls()[0]?.args).toContain('--tools=Read,Grep,Glob,WebSearch');
});

it('takes a new role from one file, and lets none edit or search', async () => {
  const file = (more: string) =>
    shop.sandbox.write(
      path.join(shop.sandbox.home, 'roles', 'Docs.md'),
      `\uFEFF---\r\nasks: What the docs lack\r\n${more}\r\ncadence: { hours: 168 }\r\nreads: problems\r\nanswer: { type: array }\r\n---\r\nRead the docs.`,
    );
  file('rights: read-only');
  const { moves } = await turn('docs', [{ move: 'add', goal: 'The README names the total' }, { move: 'constructor' }]);
  expect(moves).toMatchObject([{ suggests: true }, { refusal: 'There is no move "constructor".' }]);
  expect([calls()[0]?.prompt.split('\n')[0], statusOf('docs')?.cadence]).toEqual(['Read the docs.', 'weekly']);
  file('rights: edit');
  expect(() => requireRole(shop.pantry, 'docs')).toThrow('expected one of none, read-only');
  file('rights: read-only\r\nwebSearch: true');
  expect(() => requireRole(shop.pantry, 'docs')).toThrow('only scout');
  expect(readRoleStatuses(shop.pantry, [shop.project]).problems).toHaveLength(1);
});

it('runs unattended only when on, due, inside the budget and not private', async () => {
  await shop.add();
  await takeDue();
  expect(calls()).toEqual([]);
  for (const name of ['owner', 'scout']) switchRole(shop.pantry, shop.project, name, true);
  expect((await beat()).roles.map(({ role }) => role)).toEqual(['owner', 'scout']);
  shop.sandbox.write(path.join(shop.sandbox.home, 'config.json'), '{ "runs": { "budget": { "runs": 1 } } }');
  await takeDue();
  expect([calls().length, readBudget(shop.pantry).used.runs]).toEqual([1, 1]);
  fs.rmSync(path.join(shop.sandbox.home, 'config.json'));
  expect((await beat()).roles.map(({ role }) => role)).toEqual(['scout']);
  goTo(0.1);
  expect((await beat()).roles).toHaveLength(2);
  for (const mark of ['private', 'excluded'] as const) {
    setProjectMark(shop.pantry, shop.project, mark, true);
    await takeDue();
    await expect(plan('owner')).rejects.toThrow(mark);
  }
  expect(calls()).toHaveLength(1);
});

it('a later deny reaches the log, keeps a suggestion open, and stops a probe that lost a word', async () => {
  await land();
  shop.sandbox.write(path.join(shop.project, 'VISION.md'), 'Totals are right.');
  await turn('convergence', [{ move: 'add', text: 'Initech asks.', goal: 'Initech gets a header' }]);
  switchRole(shop.pantry, shop.project, 'watcher', true, { probes: ['echo initech'] });
  shop.sandbox.configure({ deny: ['Initech'] });
  await harvest(shop.pantry);
  expect(filesHolding(shop.sandbox.home, 'initech')).toEqual([expect.stringContaining('config.json')]);
  await judge('convergence', 'accepted');
  expect(shop.items()[1]).toMatchObject({ goal: '[redacted] gets a header', approved: true });
  await expect(plan('watcher')).rejects.toThrow('deny list');
});

it('digests what landed, is blocked and was spent, and the lines left after 7 and 30 days', async () => {
  const lines = ['one', '-- two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
  await land({ 'total.txt': '42\n', 'my notes.txt': `${lines.join('\n')}\n` });
  const { id: item } = await shop.add({ goal: 'The header is bold' });
  setItemStatus(shop.pantry, { project: shop.project, item }, 'blocked');
  const digest = async () => runSections(await runNewsSince(shop.pantry, shop.pantry.now() - 1000, []), path.basename);
  expect(await digest()).toEqual({
    Landed: [expect.stringContaining('The total is 42')],
    Blocked: [expect.stringContaining('The header is bold')],
    Cost: [expect.stringMatching(/^1 run, .* tokens, \$.*1 call whose harness tells no cost/)],
    'Code survival': [],
  });
  goTo(3);
  shop.git('mv', 'my notes.txt', 'notes.txt');
  shop.commit({ 'notes.txt': `zero\n${lines.toSpliced(1, 1).join('\n')}\n` });
  goTo(20);
  shop.git('rm', '--quiet', 'notes.txt');
  shop.commit({ 'other.txt': 'x\n' });
  goTo(31);
  shop.commit({ 'total.txt': '0\n' });
  expect(await digest()).toMatchObject({
    Landed: [],
    'Code survival': [expect.stringContaining('9 of 10 lines (90%) after 7 days, 1 of 10 lines (10%) after 30 days')],
  });
});
