import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { listSessions } from '@/lib/history/sessions/list';
import { scoresOf } from '@/lib/scores/scores';
import { listSignals } from '@/lib/signals/ledger/list';
import { loadBoard } from '@/lib/signals/proposals/board';
import { listProposals } from '@/lib/signals/proposals/list';
import { markShown } from '@/lib/signals/proposals/triage';
import { decide } from '@/lib/signals/proposals/verdict';
import { harvest } from './harvest';
import { readTotals } from './totals';

const [OLD, LASTING, RARE] = ['Rotate the signing keys', 'Reindex the catalogue', 'Compress the glossary'];

/** A session a day. One habit ended early, one lasts, and one began a few sessions ago. */
async function storeOf(days: number): Promise<{ sandbox: Sandbox; files: string[] }> {
  const sandbox = new Sandbox();
  sandbox.setNow('2026-12-01T00:00:00Z');
  const files = [];
  for (let day = 1; day <= days; day++) {
    const prompt = day <= 10 ? OLD : day > days - 3 ? RARE : day % 4 === 0 ? LASTING : 'thanks';
    const session = sessionOn(day, '/srv/shop', prompt);
    const file = await sandbox.writeSession(session, 'claude-code');
    fs.utimesSync(file, new Date(), new Date(session.steps[0]?.at ?? 0));
    files.push(file);
  }
  return { sandbox, files };
}

const proposalsIn = ({ pantry }: Sandbox) =>
  listProposals(pantry, { all: true }).map(({ title, draft, sessions, evidence }) => ({
    title,
    draft,
    sessions,
    evidence,
  }));

test('a long first run proposes from the newest sessions, and ends as any first run does', async () => {
  const [{ sandbox }, plain] = [await storeOf(160), await storeOf(160)];
  const early = vi.fn(() => ({ read: readTotals(sandbox.pantry).sessions, proposals: listProposals(sandbox.pantry) }));
  const report = await harvest(sandbox.pantry, { onEarlyProposals: early });

  const [seen] = early.mock.results.map(({ value }) => value);
  expect(seen).toMatchObject({ read: 32, proposals: [{ title: LASTING, sessions: 7 }] });
  expect(report).toEqual(await harvest(plain.sandbox.pantry));
  expect(proposalsIn(sandbox)).toEqual(proposalsIn(plain.sandbox));
  expect(listProposals(sandbox.pantry)).toContainEqual(
    expect.objectContaining({ id: seen.proposals[0].id, sessions: 37 }),
  );
  expect(listSignals(sandbox.pantry, {}).total).toBe(listSignals(plain.sandbox.pantry, {}).total);
});

test('a verdict that is given while the rest is read holds', async () => {
  const { sandbox } = await storeOf(160);
  const { pantry } = sandbox;
  const onEarlyProposals = () => decide(pantry, { id: listProposals(pantry)[0]?.id ?? '', verdict: 'reject' });
  await harvest(pantry, { onEarlyProposals });
  const lasting = listProposals(pantry, { all: true }).filter(({ title }) => title === LASTING);
  expect(lasting).toMatchObject([{ status: 'rejected', sessions: 37 }]);
});

test('a short history is read in one go', async () => {
  const { sandbox } = await storeOf(60);
  const onEarlyProposals = vi.fn();
  expect(await harvest(sandbox.pantry, { onEarlyProposals })).toMatchObject({ proposals: 3 });
  expect(onEarlyProposals).not.toHaveBeenCalled();
});

test('a fork with no mark gives its copied prompt back to the older original', async () => {
  const { sandbox, files } = await storeOf(160);
  const [original = ''] = files;
  const fork = fs.readFileSync(original, 'utf8').replaceAll('"session-1"', '"fork"');
  sandbox.write(original.replace('session-1.', 'fork.'), fork);
  await harvest(sandbox.pantry, { onEarlyProposals() {} });
  const holders = listSessions(sandbox.pantry, { limit: 200 }).sessions.filter(({ prompts }) => prompts.includes(OLD));
  expect(holders.map(({ id }) => id)).toContain('session-1');
  expect(holders).toHaveLength(10);
});

test('until the rest is read, no kind is called silent and no proposal takes a place in the inbox for good', async () => {
  const { sandbox } = await storeOf(160);
  sandbox.setNow('2026-08-08T00:00:00Z');
  const { pantry } = sandbox;
  function look() {
    markShown(pantry, listProposals(pantry));
    const board = loadBoard(pantry);
    const silent = scoresOf(pantry, board).filter(({ state }) => state === 'silent');
    return { isShown: board.proposals.some(({ shownAt }) => shownAt), silent: silent.map(({ kind }) => kind) };
  }
  const onEarlyProposals = vi.fn(look);
  await harvest(pantry, { onEarlyProposals });
  expect(onEarlyProposals).toHaveReturnedWith({ isShown: false, silent: [] });
  expect(look()).toEqual({ isShown: true, silent: ['loop'] });
});

test('with a project marked by name, nothing is proposed before every session is placed', async () => {
  const { sandbox } = await storeOf(160);
  sandbox.configure({ projects: { acme: { private: true } } });
  const onEarlyProposals = vi.fn();
  expect(await harvest(sandbox.pantry, { onEarlyProposals })).toMatchObject({ proposals: 3 });
  expect(onEarlyProposals).not.toHaveBeenCalled();
});

test('a few long sessions are a large store too', async () => {
  const { sandbox, files } = await storeOf(100);
  const unread = `${JSON.stringify({ type: 'file-history-snapshot', snapshot: 'x'.repeat(1_100_000) })}\n`;
  for (const file of files) {
    const { mtime } = fs.statSync(file);
    fs.appendFileSync(file, unread);
    fs.utimesSync(file, mtime, mtime);
  }
  const onEarlyProposals = vi.fn(() => readTotals(sandbox.pantry).sessions);
  await harvest(sandbox.pantry, { onEarlyProposals });
  sandbox.remove();
  expect(onEarlyProposals.mock.results[0]?.value).toBeLessThan(50);
});
