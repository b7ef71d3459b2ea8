import { describe, expect, it } from 'vitest';
import { proposalsFor, TypedHistory } from '@/e2e/support/typed-history';
import { clausesOf } from '@/harvest/text/clauses';

const thrice = (prompt: string) => [prompt, prompt, prompt];
const HOUR = 1 / 24;

async function proposalsOver(days: number, prompts: string[]) {
  const history = new TypedHistory();
  prompts.forEach((prompt, n) => {
    history.add(Math.round((n * days) / (prompts.length - 1) / HOUR) / 24, [prompt]);
  });
  return history.proposals();
}

describe('no habit', () => {
  it.each([
    '/kit:plan gift-vouchers',
    '/deploy the billing worker to staging',
    'now run /review-all',
    'Ran 1 test across 1 file',
    'Shop dashboard listening at http://localhost:7890',
    'it fails with:\ngo: downloading example.org/mux',
    'thoughts? """\nrotate the signing keys\n"""',
    'Build succeeded in 3s',
    'Merged',
    'CI completed',
    'CI is green',
    'Limits are reset',
    'the billing branch is merged',
    'the nightly invoice export has finished',
    'the staging database cluster is back',
    'makes sense',
    'think more deeply',
    'does this hold? "Your paper says "rotate the signing keys" and then "reindex the catalogue" too"',
    'continue with the gift voucher checkout',
  ])('is made of: %s', async (prompt) => {
    expect(await proposalsFor(...thrice(prompt))).toEqual([]);
  });

  it('is made of the argument that slash commands share', async () => {
    expect(await proposalsFor(...['plan', 'check', 'ship'].map((step) => `/kit:${step} gift-vouchers`))).toEqual([]);
  });

  it('is made of different refusals that name one ordinary thing', async () => {
    const prompts = ["we don't have tests for blueprints", "we don't keep specs", "don't use tests as examples"];
    expect(await proposalsFor(...prompts)).toEqual([]);
  });

  it('is made of a reason', () => {
    expect(clausesOf('Leave the flag on as we will only merge after the launch').map(({ job }) => job)).not.toContain(
      'merge-pr',
    );
  });

  it('hides the request beside it, or moves it from its place', () => {
    expect(clausesOf('The fix is merged. Open a PR for the docs')).toMatchObject([{ job: 'open-pr', index: 1 }]);
  });
});

describe('work that is carried across sessions', () => {
  it.each([
    [3, ['implement the gift vouchers', 'finish the gift vouchers', 'keep going: work on gift vouchers']],
    [3, thrice('fix the checkout rounding')],
    [3, ['work on SHOP-12', 'look at SHOP-12', 'pick up SHOP-12']],
    [0.25, ['upload it to TestFlight', 'push a fresh build to testflight', 'send this beta to TestFlight']],
  ])('is proposed only once it outlasts %s days: %j', async (days, prompts) => {
    expect(await proposalsOver(days, prompts)).toEqual([]);
    expect(await proposalsOver(30, prompts)).toHaveLength(1);
  });

  it('is no habit when it is one long prompt, sent again for a few days', async () => {
    const prompt =
      'dig further into the warehouse forecast experiments that could make the quarterly report more convincing to the board by answering its open doubts head on';
    expect(await proposalsOver(2, thrice(prompt))).toEqual([]);
    expect(await proposalsOver(30, thrice(prompt))).toHaveLength(1);
  });

  it('is a routine when each time is for another ticket', async () => {
    expect(await proposalsOver(0.25, ['work on SHOP-12', 'work on SHOP-13', 'work on SHOP-14'])).toHaveLength(1);
  });
});

it.each([
  ['merge the PR', 'merge #412 once CI completes'],
  ['create a branch', 'use a feature branch'],
  ['deploy the changes', 'deploy to production'],
  ['use the atlas gazetteer', 'verify with the atlas gazetteer first'],
  ['use the planner', 'fix it with the planner'],
])('makes one proposal of "%s" and "%s"', async (one, other) => {
  expect(await proposalsFor(...thrice(one), ...thrice(other))).toMatchObject([{ sessions: 6 }]);
});

it.each([
  'put the screenshots in the images folder',
  'keep the logos in images/',
  'always put the logos in "images"',
  'update the knowledge graph',
  'make the graph view faster',
  'remove the chart feature flag',
])('takes no figure to be meant in: %s', async (prompt) => {
  expect(await proposalsFor(...thrice(prompt))).toMatchObject([{ kind: expect.stringMatching(/routine|loop/) }]);
});

it('counts a request that is also a common job with the others in its words', async () => {
  const prompts = ['use agent-browser', 'use agent-browser', 'use agent-browser on the pricing layout'];
  expect(await proposalsFor(...prompts)).toMatchObject([{ sessions: 3 }]);
});
