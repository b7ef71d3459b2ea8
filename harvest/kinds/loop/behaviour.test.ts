import { expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { ruleTargets } from '@/lib/core/rules/placement';
import type { Happening } from '@/lib/harness/store';

const run = (command: string, failed: boolean): Happening => ({
  type: 'command',
  command,
  failed,
  output: failed ? 'Exit code 1' : '',
});
const refusal = (reason: string, by: 'hook' | 'owner' = 'hook'): Happening => ({
  type: 'denial',
  by,
  tool: 'Edit',
  reason,
});

async function proposalsAfter(steps: (session: number) => Happening[]) {
  const timeline = new Timeline();
  for (let session = 0; session < 3; session++) await timeline.session(['ok', ...steps(session)]);
  return timeline.harvest();
}

test('a hook that keeps refusing for one reason becomes a rule, whatever the path', async () => {
  const proposals = await proposalsAfter((n) => [refusal(`src/gen/file${n}.ts is generated and must not be edited.`)]);
  expect(proposals).toMatchObject([
    { kind: 'loop', sessions: 3, draft: expect.stringContaining('is generated and must not be edited') },
  ]);
});

test('a refusal names the hook, the tool and the reason', async () => {
  const [proposal] = await proposalsAfter(() => [refusal('[python3 hooks/guard.py]: Migrations are append-only.')]);
  expect(proposal?.draft).toContain('The hook `guard.py` refuses Edit calls: "Migrations are append-only"');
});

test.each([
  [[], { type: 'rule', text: expect.stringContaining('refuses `gh pr merge` in Bash') }],
  [[run('gh pr merge 9', false)], { type: 'hook', text: expect.stringContaining('no reason reaches the agent') }],
])('a refusal with no reason forbids a command only if it never goes through', async (after, change) => {
  const denial = (n: number): Happening => ({
    type: 'denial',
    by: 'hook',
    tool: 'Bash',
    call: `gh pr merge ${n}`,
    reason: '',
  });
  expect(await proposalsAfter((n) => [denial(n), ...after])).toMatchObject([{ change }]);
});

test.each([
  ['Style warning: long functions are hard to read.', true],
  ['Style warning: never write a function of over 50 lines.', false],
])('the refusal "%s" makes a thin rule: %s', async (reason, thin) => {
  expect(await proposalsAfter(() => [refusal(reason)])).toMatchObject([{ thin }]);
});

test('a refused command that the rules forbid already makes no second rule', async () => {
  const timeline = new Timeline();
  timeline.sandbox.write(ruleTargets(timeline.pantry, timeline.project)[0], '- Never merge a PR yourself.\n');
  await timeline.repeat(3, ['ok', { type: 'denial', by: 'hook', tool: 'Bash', call: 'gh pr merge 4', reason: '' }]);
  expect(await timeline.harvest()).toEqual([]);
});

test('a failed check that is rerun unchanged becomes a rule', async () => {
  const proposals = await proposalsAfter(() => [
    run('cargo test', true),
    run('cat log.txt', false),
    run('cargo test 2>&1 | tail', true),
  ]);
  expect(proposals).toMatchObject([
    { kind: 'loop', title: 'Don\'t rerun "cargo test" unchanged', change: { type: 'rule' } },
  ]);
});

test('one that then passes is flaky, and gets a prompt for a fix', async () => {
  expect(await proposalsAfter(() => [run('cargo test', true), run('cargo test', false)])).toMatchObject([
    { change: { type: 'hook' } },
  ]);
});

test.each<[string, (session: number) => Happening[]]>([
  ['different refusals', (n) => [refusal(['No secrets.', 'Lint first.', 'Branch is protected.'][n])]],
  ["the gate's own refusal", () => [refusal('Edit refused: this session has no definition of done yet.')]],
  [
    'a rerun after an edit',
    () => [run('cargo test', true), { type: 'edit', path: 'src/a.rs' }, run('cargo test', false)],
  ],
  ['a rerun after a shell write', () => [run('cargo test', true), run('cat a > b', false), run('cargo test', false)]],
  ['a rerun after an install', () => [run('npm test', true), run('npm install && npm test', false)]],
  ['a rerun of a check that passed', () => [run('cargo test', false), run('cargo test', false)]],
  ['a rerun to read more of the output', () => [run('cargo test | tail', true), run('cargo test', true)]],
  ['a rerun in another folder', () => [run('cargo test', true), run('cd api && cargo test', false)]],
  ['polling', () => [run('curl localhost:3000', true), run('curl localhost:3000', false)]],
])('%s makes no proposal', async (_, steps) => {
  expect(await proposalsAfter(steps)).toEqual([]);
});
