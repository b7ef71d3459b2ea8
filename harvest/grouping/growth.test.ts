import { afterEach, expect, it } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { listProposals } from '@/lib/signals/proposals/list';
import { decide } from '@/lib/signals/proposals/verdict';

const sandbox = new Sandbox();
afterEach(() => sandbox.remove());

const SESSIONS = [
  ['rotate the signing keys', 'open a PR', 'use pnpm, not npm'],
  ['please rotate the signing keys', 'raise a pull request', 'we use pnpm here'],
  ['rotate our signing keys again', 'create a draft PR', 'no, use pnpm instead of npm'],
  ['rotate the keys for signing', 'push and open a merge request', "don't use npm"],
  ['now rotate the signing keys and open a PR', 'always use pnpm'],
  ['can yuo rotate the signing keys', 'プルリクエストを作って', 'never use npm'],
  ['rotate signing keys', 'put this up for review', 'use pnpm rather than npm'],
];

it('keeps ids and rejections as sessions arrive one at a time, reworded', async () => {
  sandbox.setNow('2026-03-10T00:00:00Z');
  const project = sandbox.makeRepository('shop');
  let first: string[] = [];

  for (const [day, prompts] of SESSIONS.entries()) {
    await sandbox.writeSession(sessionOn(day + 1, project, ...prompts));
    await harvest(sandbox.pantry);
    const proposals = listProposals(sandbox.pantry, { all: true });
    if (day < 2) {
      expect(proposals).toEqual([]);
      continue;
    }
    if (day === 2) {
      first = proposals.map(({ id }) => id).sort();
      expect(first).toHaveLength(3);
      for (const { id, title } of proposals)
        if (!/rotate/i.test(title)) decide(sandbox.pantry, { id, verdict: 'reject' });
    }
    expect(proposals.map(({ id }) => id).sort()).toEqual(first);
    expect(listProposals(sandbox.pantry)).toMatchObject([{ title: 'Rotate the signing keys', sessions: day + 1 }]);
  }
});
