import { expect, it } from 'vitest';
import { CHANGELOG, Owner } from '@/e2e/support/habits';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/harvest';
import { listProposals } from '../proposals/list';
import { settle } from '../proposals/settle';
import { decide } from '../proposals/verdict';
import { loadFacts } from '../scores/facts';
import { currentFacts } from './facts';

it('keeps the facts until a harvest, a verdict or the config changes them', async () => {
  const sandbox = new Sandbox();
  const owner = new Owner(sandbox);
  const facts = () => currentFacts(sandbox.pantry, settle(sandbox.pantry));
  await owner.asks(CHANGELOG, 3);
  await harvest(sandbox.pantry);
  const changes = [
    () => owner.asks(CHANGELOG, 1).then(() => sandbox.run(['harvest'])),
    () => decide(sandbox.pantry, { id: listProposals(sandbox.pantry)[0]?.id ?? '', verdict: 'accept' }),
    () => sandbox.configure({ projects: { [owner.shop]: { excluded: true } } }),
  ];
  for (const change of changes) {
    const before = facts();
    expect(facts()).toBe(before);
    await change();
    expect(facts()).not.toEqual(before);
    expect(facts()).toEqual(loadFacts(sandbox.pantry, settle(sandbox.pantry)));
  }
});
