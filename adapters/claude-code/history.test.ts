// Through the whole ingest, since it is the index that knows what transcripts have already said.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { removeIndex } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { jsonLines } from '@/e2e/support/store-reading';
import { DAY_ZERO, Timeline } from '@/e2e/support/timeline';
import { ingest } from '@/harvest/ingest/ingest';
import { harvest } from '@/harvest/run/harvest';
import { DAY } from '@/lib/base/time';
import { listSessions } from '@/lib/history/sessions/list';
import { listSignals } from '@/lib/signals/ledger/list';
import { listProposals } from '@/lib/signals/proposals/list';
import { decide } from '@/lib/signals/proposals/verdict';

const RELEASED = '863950b1-822c-4755-ade2-1cd9815092e2';
const FORKED = 'df8f8a56-b1e9-46f1-b96e-21dd9ed5e4a5';
let sandbox: Sandbox;

function machine(): Sandbox {
  const made = new Sandbox();
  fs.cpSync(path.join(import.meta.dirname, 'fixtures', '2.1.358', 'home'), made.userHome, { recursive: true });
  return made;
}

async function typed(on = sandbox): Promise<Record<string, string[]>> {
  expect(await ingest(on.pantry)).toEqual([]);
  return Object.fromEntries(listSessions(on.pantry).sessions.map(({ id, prompts }) => [id, prompts]));
}

const transcript = (id: string) => path.join(sandbox.userHome, '.claude', 'projects', '-home-dev-shop', `${id}.jsonl`);
const addToHistory = (...lines: object[]) =>
  fs.appendFileSync(path.join(sandbox.userHome, '.claude', 'history.jsonl'), jsonLines(lines));
const whole = await typed(machine());

beforeEach(() => {
  sandbox = machine();
});

test.each([RELEASED, FORKED])(
  'the history gives back the swept session %s, and none of its prompts twice',
  async (id) => {
    fs.rmSync(transcript(id));
    expect(await typed()).toEqual(whole);
  },
);

test('a transcript that turns up later replaces what was recovered', async () => {
  const bytes = fs.readFileSync(transcript(FORKED));
  fs.rmSync(transcript(FORKED));
  await typed();
  fs.writeFileSync(transcript(FORKED), bytes);
  expect(await typed()).toEqual(whole);
});

test('a session that was read, resumed and then swept gains only what is new', async () => {
  await typed();
  fs.rmSync(transcript(RELEASED));
  addToHistory({
    display: '[Pasted text #1 +9 lines] explain',
    timestamp: Date.UTC(2027, 1),
    project: '/home/dev/shop',
    sessionId: RELEASED,
  });
  expect(await typed()).toEqual({ ...whole, [RELEASED]: [...(whole[RELEASED] ?? []), 'explain'] });
});

test('lines that name no session count unless a transcript has them', async () => {
  const project = '/home/dev/shop';
  addToHistory(
    { display: 'run the tests', timestamp: 1798177699860, project },
    { display: 'an old request', timestamp: Date.UTC(2025, 9), project },
  );
  const added = Object.entries(await typed()).filter(([id]) => !(id in whole));
  expect(added).toEqual([[expect.stringMatching(/^history-2025-10-01-/), ['an old request']]]);
});

test('lines that name no session add nothing to a whole store, not even for a prompt typed mid-turn', async () => {
  const file = path.join(sandbox.userHome, '.claude', 'history.jsonl');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('"sessionId"', '"unknown"'));
  expect(await typed()).toEqual(whole);
});

test('the same words in a swept session a little earlier still count', async () => {
  const line = { display: 'run the tests', timestamp: 1798177699860 - 20_000, project: '/home/dev/shop' };
  addToHistory({ ...line, sessionId: 'swept' });
  expect(await typed()).toEqual({ ...whole, swept: ['run the tests'] });
});

test("a fork's copy of a queued prompt with a paste yields to the swept session's line", async () => {
  const [project, at] = ['/home/dev/shop', Date.UTC(2027, 1)];
  addToHistory({ display: 'fix this [Pasted text #1 +20 lines] please', timestamp: at, project, sessionId: 'swept' });
  const content = 'fix this <pasted_content id="a">a trace</pasted_content id="a"> please';
  const copy = { type: 'user', message: { role: 'user', content }, forkedFrom: { sessionId: 'swept' } };
  const timestamp = new Date(at + 20_000).toISOString();
  fs.writeFileSync(transcript('fork'), jsonLines([{ ...copy, uuid: 'u', timestamp, cwd: project, sessionId: 'fork' }]));
  expect(await typed()).toEqual({ ...whole, swept: ['fix this\nplease'], fork: [] });
});

describe('a rejection holds, and no signal is logged twice,', () => {
  const projects = () => path.join(sandbox.userHome, '.claude', 'projects');

  async function expectNoNews(change: () => void): Promise<void> {
    await harvest(sandbox.pantry);
    const [{ id }] = listProposals(sandbox.pantry, {});
    decide(sandbox.pantry, { id, verdict: 'reject' });
    change();
    await harvest(sandbox.pantry);
    expect(listProposals(sandbox.pantry, { all: true })).toMatchObject([{ id, status: 'rejected', sessions: 3 }]);
    const signals = listSignals(sandbox.pantry, {}).signals.map(({ session, pattern }) => `${session} ${pattern}`);
    expect(signals).toEqual([...new Set(signals)]);
  }

  test('when the index is lost after the sweep', () =>
    expectNoNews(() => {
      fs.rmSync(projects(), { recursive: true });
      removeIndex(sandbox.home);
    }));

  test('when the transcripts arrive after the history', () => {
    fs.renameSync(projects(), `${projects()}-later`);
    return expectNoNews(() => fs.renameSync(`${projects()}-later`, projects()));
  });
});

test("a private project's patterns keep their own signals when the index is lost", async () => {
  const prompts = ['never use npm, use pnpm', 'reindex the catalogue', 'export the invoices'];
  const timeline = new Timeline();
  const { project, sandbox } = timeline;
  sandbox.configure({ projects: { [project]: { private: true } } });
  for (const day of [1, 2, 3]) {
    const [id, start] = [`private-${day}`, DAY_ZERO - day * DAY];
    // In another order each day, or they would be the steps of one routine.
    const texts = prompts.map((_, place) => prompts[(place * (day === 2 ? 2 : 1) + day) % prompts.length]);
    const steps = texts.map((text, place) => ({ type: 'prompt', form: 'prompt', text, at: start + place * 60_000 }));
    await sandbox.writeSession({ id, cwd: project, steps }, 'claude-code');
    const lines = steps.map(({ text, at }) => ({ display: text, timestamp: at + 150, project, sessionId: id }));
    fs.appendFileSync(path.join(sandbox.userHome, '.claude', 'history.jsonl'), jsonLines(lines));
  }
  const before = await timeline.harvest();
  expect(before).toHaveLength(3);

  fs.rmSync(path.join(sandbox.userHome, '.claude', 'projects'), { recursive: true });
  timeline.removeIndex();
  await timeline.session(['export the invoices']);
  const grown = (await timeline.harvest()).filter(({ sessions }) => sessions > 3);
  const exportedAt = DAY_ZERO - 3 * DAY + 2 * 60_000;
  const own = before.find(({ evidence }) => evidence.some(({ at }) => Date.parse(at) === exportedAt));
  expect(grown).toMatchObject([{ id: own?.id, sessions: 4 }]);
});

test('a swept worktree belongs to the checkout that held it', async () => {
  addToHistory({
    display: 'hello',
    timestamp: Date.UTC(2027, 1),
    project: '/home/dev/shop/.claude/worktrees/fix/src',
    sessionId: 'new',
  });
  await typed();
  expect(listSessions(sandbox.pantry).sessions[0]).toMatchObject({ id: 'new', project: '/home/dev/shop' });
});
