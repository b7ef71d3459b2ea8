import { expect, it } from 'vitest';
import { HOUR } from '@/lib/base/time';
import { runSettingsSchema } from '@/lib/core/config/run-settings';
import { type MergeFacts, refusalsOf } from './policy';

const { policy } = runSettingsSchema.parse({});
const passed = { key: 'k', command: 'npm test', exitCode: 0, timedOut: false, ms: 1, tail: '' };
const good: MergeFacts = {
  conflicts: [],
  commit: 'aaaaaaa',
  reviewed: 'aaaaaaa',
  checks: [{ command: 'npm test', result: passed }],
  blockers: [],
  isRejected: false,
  files: [{ path: 'src/hooks/use-cart.ts', lines: 10 }],
  checkScripts: ['ci.sh'],
  settings: ['tool.json'],
  unattendedAfterMs: null,
};
const codes = (facts: Partial<MergeFacts>, limits = policy) =>
  refusalsOf({ ...good, ...facts }, limits).map(({ code }) => code);
const check = (result: Partial<typeof passed> | { exitCode: null } | null) => ({
  checks: [...good.checks, { command: 'lint', result: result && { ...passed, ...result } }],
});
const files = (lines: number, ...paths: string[]) => ({ files: paths.map((path) => ({ path, lines })) });

it.each<[string, Partial<MergeFacts>, string[]]>([
  ['a reviewed change that passed', {}, []],
  ['a conflict', { conflicts: ['a'] }, ['conflict']],
  ['another commit', { commit: 'bbbbbbb' }, ['not-reviewed']],
  ['no review', { reviewed: null }, ['not-reviewed']],
  ['no checks', { checks: [] }, ['no-checks']],
  ['a failed check', check({ exitCode: 1 }), ['check-failed']],
  ['a check that never ran', check(null), ['check-unfinished']],
  ['a check that timed out', check({ timedOut: true }), ['check-unfinished']],
  ['a check that was killed', check({ exitCode: null }), ['check-unfinished']],
  ['a blocker', { blockers: ['It leaks.'] }, ['blocker']],
  ['4,000 lines', files(2000, 'a', 'b'), []],
  ['4,001 lines', files(4001, 'a'), ['too-large']],
  ['40 lines of workflow', files(20, '.github/workflows/a.yml', '.gitlab-ci.yml'), []],
  ['41 lines of workflow', files(41, '.github/workflows/a.yml'), ['workflow']],
  ['42 in two workflows', files(21, 'Jenkinsfile', '.circleci/config.yml'), ['workflow']],
  ["a check's script alone", files(1, 'ci.sh'), ['untested-script']],
  ['a hook alone', files(1, '.husky/pre-commit'), ['untested-script']],
  ["a harness's script alone", files(1, '.tool/hooks/stop.py'), ['untested-script']],
  ['a script with a test', files(1, 'ci.sh', 'test/ci.bats'), []],
])('%s', (_, facts, expected) => {
  expect(codes(facts)).toEqual(expected);
});

it('gives every reason, not the first', () => {
  const facts = { conflicts: ['a'], commit: 'b', checks: [], blockers: ['x', 'y'], ...files(5000, 'Jenkinsfile') };
  expect(codes(facts)).toEqual([
    'conflict',
    'not-reviewed',
    'no-checks',
    'blocker',
    'blocker',
    'too-large',
    'workflow',
  ]);
});

it("takes its limits from the owner's config", () => {
  expect(codes({}, { ...policy, maxLines: 9, loopScripts: ['src/hooks'] })).toEqual(['too-large', 'untested-script']);
});

it('lands unattended only when that is on, and after two hours', () => {
  const on = { ...policy, unattended: true };
  expect(codes({ unattendedAfterMs: 2 * HOUR })).toEqual(['unattended-off']);
  expect(codes({ unattendedAfterMs: 2 * HOUR - 1 }, on)).toEqual(['too-young']);
  expect(codes({ unattendedAfterMs: 2 * HOUR }, on)).toEqual([]);
});

it.each([
  '.pantry-signals.json',
  '.tool/settings.json',
  'web/.mcp.json',
  'lefthook.yml',
  'docs/CODEOWNERS',
  'tool.json',
])('leaves a change to %s to the owner', (path) => {
  expect(codes(files(1, path))).toEqual([]);
  expect(codes({ ...files(1, path), unattendedAfterMs: 9 * HOUR }, { ...policy, unattended: true })).toEqual([
    'guarded',
  ]);
});
