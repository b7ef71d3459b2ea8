import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { filesUnder, Timeline } from '@/e2e/support/timeline';
import { parseMarkdown } from '@/lib/base/files/front-matter';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import { recordFoldersOf } from '@/lib/core/record/record';
import { listSignals } from '@/lib/signals/ledger/list';
import { appendSignals, ledgerFile } from '@/lib/signals/ledger/signal';
import { decide } from '@/lib/signals/proposals/verdict';
import { harvest } from './harvest';

const REQUEST = 'Regenerate the GraphQL types';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const signalCount = () => listSignals(timeline.pantry, {}).total;
const recordText = () => JSON.stringify(filesUnder(timeline.sandbox.home));

describe('promotion', () => {
  test('a request is logged at two sessions and proposed at three', async () => {
    await timeline.session([REQUEST, REQUEST, REQUEST]);
    expect([await timeline.harvest(), signalCount()]).toEqual([[], 0]);
    await timeline.session([REQUEST]);
    expect([await timeline.harvest(), signalCount()]).toEqual([[], 2]);
    await timeline.session([REQUEST]);
    expect(await timeline.harvest()).toMatchObject([
      { kind: 'routine', status: 'open', sessions: 3, project: timeline.project },
    ]);
  });

  test('a correction is logged at once', async () => {
    await timeline.session(["Don't use default exports"]);
    await timeline.harvest();
    expect(listSignals(timeline.pantry, {}).signals).toMatchObject([{ kind: 'loop', source: 'harvest' }]);
  });

  test('the plan has the agreed front matter and quotes its evidence, and the repository is untouched', async () => {
    const { id, file } = await timeline.propose(REQUEST);
    const { frontMatter, body } = parseMarkdown(fs.readFileSync(file, 'utf8'), file);
    expect(frontMatter.toJS()).toMatchObject({
      id,
      status: 'todo',
      track: 'signals',
      depends: [],
      owner: 'human-review',
      kind: 'routine',
    });
    expect(path.basename(file)).toBe(`${id}.md`);
    expect(body.split(`> ${REQUEST}`)).toHaveLength(4);
    expect(timeline.sandbox.git(timeline.project, 'status', '--porcelain', '--ignored')).toBe('');
  });

  test('a second harvest changes no file, on the same day or the next', async () => {
    await timeline.propose(REQUEST);
    const before = recordText();
    expect(await harvest(timeline.pantry)).toMatchObject({ sessions: 0, signals: 0, proposals: 0, problems: [] });
    timeline.goTo(1);
    await harvest(timeline.pantry);
    expect(recordText()).toBe(before);
  });

  test('a pattern that spreads keeps its id and moves to user scope', async () => {
    const first = await timeline.propose(REQUEST);
    await timeline.session([REQUEST], { cwd: timeline.sandbox.makeRepository('blog') });
    expect(await timeline.harvest()).toMatchObject([{ id: first.id, project: null, sessions: 4 }]);
    expect(fs.existsSync(first.file)).toBe(false);
  });

  test('a rejected pattern stays rejected in other words and other projects', async () => {
    const { id } = await timeline.propose('Create a pull request');
    decide(timeline.pantry, { id, verdict: 'reject' });
    await timeline.repeat(3, ['open a PR please'], { cwd: timeline.sandbox.makeRepository('blog') });
    expect(await timeline.harvest()).toMatchObject([{ id, status: 'rejected', project: timeline.project }]);
  });

  test('a change accepted for one project leaves another to earn its own proposal', async () => {
    const { id } = await timeline.propose(REQUEST);
    decide(timeline.pantry, { id, verdict: 'accept' });
    const blog = timeline.sandbox.makeRepository('blog');
    await timeline.repeat(3, [REQUEST], { cwd: blog });
    const scopes = (await timeline.harvest()).map(({ project, status }) => [project, status]);
    expect(scopes.sort()).toEqual([
      [blog, 'open'],
      [timeline.project, 'accepted'],
    ]);
  });

  test("signals logged from outside join the group, and a teammate's do not", async () => {
    await timeline.repeat(2, [REQUEST]);
    const log = (session: string, owner: string) => {
      const { pantry } = timeline;
      const signal = {
        id: session,
        at: iso(pantry.now()),
        kind: 'routine',
        session,
        harness: 'other',
        source: 'mcp',
        pattern: REQUEST,
        owner,
      } as const;
      appendSignals(ledgerFile(recordFoldersOf(pantry, timeline.project), session, pantry.now()), [signal]);
    };
    log('theirs', 'a-teammate');
    expect(await timeline.harvest()).toEqual([]);
    log('mine', identityOf(timeline.pantry).owner);
    expect(await timeline.harvest()).toMatchObject([{ sessions: 3 }]);
  });
});

describe('plans that people edit', () => {
  test('keep their own keys and sections as the evidence grows', async () => {
    const { file } = await timeline.propose(REQUEST);
    const edited = `${fs.readFileSync(file, 'utf8').replace('track:', '# ours\npriority: high\ntrack:')}\n## Notes\n\nAsk first.\n`;
    fs.writeFileSync(file, `\uFEFF${edited.replaceAll('\n', '\r\n')}`);
    expect((await timeline.propose(REQUEST, 1)).sessions).toBe(4);
    expect(fs.readFileSync(file, 'utf8')).toMatch(/# ours\npriority: high[\s\S]*## Notes\n\nAsk first/);
  });

  test('are reported with their line, and not written over, when they do not parse', async () => {
    const { file } = await timeline.propose(REQUEST);
    const broken = fs.readFileSync(file, 'utf8').replace('track: signals', 'track: a: b');
    fs.writeFileSync(file, broken);
    await timeline.session([REQUEST]);
    expect((await harvest(timeline.pantry)).problems).toContainEqual({
      path: file,
      reason: expect.stringContaining('line 5'),
    });
    expect(fs.readFileSync(file, 'utf8')).toBe(broken);
  });
});

describe('privacy', () => {
  test("a project's own absolute path stays out of its plans and ledgers", async () => {
    await timeline.repeat(3, [`Regenerate the types in ${timeline.project}/api/schema.graphql`]);
    const [{ file, draft }] = await timeline.harvest();
    const record = JSON.stringify([
      filesUnder(path.dirname(file)),
      listSignals(timeline.pantry, {}).signals.map(({ pattern }) => pattern),
    ]);
    expect(draft).toContain('./api/schema.graphql');
    expect(record).not.toContain('pantry-sandbox');
  });

  test('a private project is proposed on, with none of its words in the record', async () => {
    timeline.sandbox.configure({ projects: { [timeline.project]: { private: true } } });
    await timeline.repeat(3, ['Reindex the zeppelin catalogue']);
    expect(await timeline.harvest()).toMatchObject([
      { sessions: 3, evidence: [{ quote: '' }, { quote: '' }, { quote: '' }] },
    ]);
    expect(recordText()).not.toMatch(/zeppelin/i);
  });

  test.each([
    ['marking its project private', () => ({ projects: { [timeline.project]: { private: true } } })],
    ['denying the word', () => ({ deny: ['zeppelin'] })],
  ])('%s clears a plan that is already decided', async (_, config) => {
    const { id, file } = await timeline.propose('Reindex the zeppelin catalogue');
    decide(timeline.pantry, { id, verdict: 'accept' });
    timeline.sandbox.configure(config());
    expect(await timeline.harvest()).toMatchObject([{ id, status: 'accepted' }]);
    expect(fs.readFileSync(file, 'utf8')).not.toMatch(/zeppelin/i);
  });

  test("denying a word takes it out of the owner's own title, text and reason", async () => {
    const { id } = await timeline.propose(REQUEST);
    const own = { title: 'Types for Zeppelin', draft: 'Ask the zeppelin team.', reason: 'Zeppelin needs it' };
    decide(timeline.pantry, { id, verdict: 'accept', ...own });
    timeline.sandbox.configure({ deny: ['zeppelin'] });
    expect(await timeline.harvest()).toMatchObject([{ id, status: 'edited', title: 'Types for [redacted]' }]);
    const { 'config.json': _, ...stored } = filesUnder(timeline.pantry.home);
    expect(JSON.stringify(stored)).not.toMatch(/zeppelin/i);
  });

  test('a stock reason outlasts a deny entry that happens to match it', async () => {
    const { id } = await timeline.propose(REQUEST);
    decide(timeline.pantry, { id, verdict: 'reject', reason: 'not-worth-it' });
    timeline.sandbox.configure({ deny: ['Worth'] });
    expect(await timeline.harvest()).toMatchObject([{ id, reason: 'not-worth-it' }]);
  });
});

test('losing the index and the transcripts loses no signal, proposal or verdict', async () => {
  const { id } = await timeline.propose(REQUEST);
  await timeline.propose('Create a pull request');
  decide(timeline.pantry, { id, verdict: 'reject', reason: 'not-worth-it' });
  const before = [timeline.proposals(), listSignals(timeline.pantry, {}).total];
  timeline.removeIndex();
  timeline.removeTranscripts();
  expect([timeline.proposals(), signalCount()]).toEqual(before);
  expect([await timeline.harvest(), signalCount()]).toEqual(before);

  await timeline.repeat(3, [REQUEST]);
  expect((await timeline.harvest()).filter(({ title }) => title === REQUEST)).toMatchObject([
    { id, status: 'rejected', sessions: 6 },
  ]);
});
