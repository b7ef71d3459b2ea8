import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { Timeline } from '@/e2e/support/timeline';
import { listSignals } from '@/lib/signals/ledger/list';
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
