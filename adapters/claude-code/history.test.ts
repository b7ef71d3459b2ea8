// Through the whole ingest, since it is the index that knows what transcripts have already said.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { jsonLines } from '@/e2e/support/store-reading';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from '@/lib/sessions/list';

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
