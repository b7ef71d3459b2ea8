import { expect, it } from 'vitest';
import { CHANGELOG, Owner } from '@/e2e/support/habits';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { loadFacts } from '@/lib/scores/facts';
import { listProposals } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { decide } from '@/lib/signals/proposals/verdict';
import { currentFacts } from './score-facts';

it('follows every change, and counts the signals again only when they may differ', async () => {
  const sandbox = new Sandbox();
  const owner = new Owner(sandbox);
  const facts = () => currentFacts(sandbox.pantry, logDueOutcomes(sandbox.pantry));
  await owner.asks(CHANGELOG, 3);
  await harvest(sandbox.pantry);
  const id = listProposals(sandbox.pantry)[0]?.id ?? '';
  const changes = [
    { recounts: true, make: () => owner.asks(CHANGELOG, 1).then(() => sandbox.run(['harvest'])) },
    { recounts: false, make: () => owner.asks('Rename the basket', 1).then(() => sandbox.run(['harvest'])) },
    { recounts: false, make: () => decide(sandbox.pantry, { id, verdict: 'accept' }) },
    { recounts: true, make: () => sandbox.configure({ projects: { [owner.shop]: { excluded: true } } }) },
  ];
  for (const { recounts, make } of changes) {
    const before = facts();
    await make();
    expect(facts()).not.toEqual(before);
    expect(facts().signals !== before.signals).toBe(recounts);
    expect(facts()).toEqual(loadFacts(sandbox.pantry, logDueOutcomes(sandbox.pantry)));
  }
});
