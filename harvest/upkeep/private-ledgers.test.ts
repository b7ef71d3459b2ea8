import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { Timeline } from '@/e2e/support/timeline';
import { setProjectMark } from '@/lib/core/pantry/update-config';
import { forget } from '@/lib/setup/forget/forget';
import { listSignals } from '@/lib/signals/ledger/list';
import { decide } from '@/lib/signals/proposals/verdict';
import { blankPrivateLedgers } from './private-ledgers';

test("marking a project private later takes the patterns out of its ledgers, and out of no other's", async () => {
  const timeline = new Timeline();
  const { sandbox, project } = timeline;
  await timeline.repeat(3, ['Reindex the zeppelin catalogue']);
  for (const cwd of [project, '/srv/blog']) await timeline.session(['Archive the lighthouse map'], { cwd });
  await timeline.harvest();
  const holding = (word: string) => filesHolding(path.join(sandbox.home, 'records'), word);
  expect(holding('lighthouse')).toHaveLength(2);

  sandbox.configure({ projects: { [project]: { private: true } } });
  expect(await blankPrivateLedgers(timeline.pantry)).toEqual([]);
  await timeline.harvest();
  expect([holding('zeppelin').length, holding('lighthouse').length]).toEqual([0, 1]);
  expect(listSignals(timeline.pantry, { text: '(private)' }).total).toBe(4);
});

describe('a private mark', () => {
  const REQUEST = 'Reindex the zeppelin catalogue';
  const texts = (timeline: Timeline) => [
    timeline.proposals().map(({ title, why, draft, status, evidence }) => ({ title, why, draft, status, evidence })),
    listSignals(timeline.pantry, {}).signals,
  ];

  async function markedAfterAVerdict() {
    const timeline = new Timeline();
    const { sandbox } = timeline;
    await timeline.repeat(3, [REQUEST, { type: 'command', command: 'make zeppelin', failed: false }]);
    const { id = '' } = (await timeline.harvest())[0] ?? {};
    decide(timeline.pantry, { id, verdict: 'accept' });
    const before = texts(timeline);
    // The folder above, as a click on the home folder's row would mark it.
    const mark = (isOn: boolean) => setProjectMark(timeline.pantry, sandbox.root, 'private', isOn);
    mark(true);
    await timeline.harvest();
    expect(JSON.stringify(texts(timeline))).not.toMatch(/zeppelin/i);
    return { timeline, before, mark };
  }

  test('can be taken back, with every title, draft, quote and pattern, though the transcripts are gone', async () => {
    const { timeline, before, mark } = await markedAfterAVerdict();
    timeline.removeTranscripts();
    timeline.removeIndex();
    await timeline.harvest();
    mark(false);
    await timeline.harvest();
    expect(texts(timeline)).toEqual(before);
    expect(fs.readdirSync(timeline.sandbox.home)).not.toContain('withheld.jsonl');
  });

  test('keeps nothing back from forget', async () => {
    const { timeline } = await markedAfterAVerdict();
    await forget(timeline.pantry, { project: timeline.project });
    expect(filesHolding(timeline.sandbox.home, 'zeppelin')).toEqual([]);
  });

  test('keeps nothing back from a later deny', async () => {
    const { timeline } = await markedAfterAVerdict();
    timeline.sandbox.configure({ ...timeline.pantry.config, deny: ['zeppelin'] });
    await timeline.harvest();
    expect(filesHolding(timeline.sandbox.home, 'zeppelin')).toEqual(['config.json']);
  });
});
