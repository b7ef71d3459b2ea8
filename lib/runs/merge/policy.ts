// Whether a run's change may land. It reads nothing: the facts come from git, and the limits from the owner's config.
import { matchesGlob } from '@/lib/base/files/glob';
import { HOUR } from '@/lib/base/time';
import { counted, listed } from '@/lib/base/wording/counts';
import type { RunSettings } from '@/lib/core/config/run-settings';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { describeResult, hasPassed } from '@/lib/tasks/state/receipt';

export interface MergeFacts {
  conflicts: string[];
  /** The branch's tip, and the commit that the critic saw. */
  commit: string;
  reviewed: string | null;
  /** `result` is `null` for one that did not get to run. */
  checks: { command: string; result: CheckResult | null }[];
  blockers: string[];
  /** Whether the owner has since rejected its proposal. */
  isRejected: boolean;
  files: { path: string; lines: number }[];
  /** The files that the checks run. */
  checkScripts: string[];
  /** Globs for the hooks and settings that this project keeps outside a dot folder. */
  settings: string[];
  /** Since the review. `null` when the owner is the one who lands it. */
  unattendedAfterMs: number | null;
}

export interface Refusal {
  code:
    | 'conflict'
    | 'not-reviewed'
    | 'no-checks'
    | 'check-failed'
    | 'check-unfinished'
    | 'blocker'
    | 'rejected'
    | 'too-large'
    | 'workflow'
    | 'untested-script'
    | 'unattended-off'
    | 'too-young'
    | 'guarded';
  message: string;
}

type Limits = RunSettings['policy'];

const WORKFLOWS = [
  ...['.github/{workflows,actions}', '.{gitea,forgejo}/workflows', '.gitlab-ci.{yml,yaml}', '.gitlab/ci', '.circleci'],
  ...['.buildkite', '.travis.yml', 'jenkinsfile', '{azure,bitbucket}-pipelines.{yml,yaml}'],
];
/** Hooks, and the scripts of a harness or of CI. */
const LOOP_SCRIPTS = ['.husky', '.githooks', '.*/**/*.{sh,bash,py,js,mjs,cjs,ts,ps1}'];
const TESTS = ['{test,tests,__tests__,spec,e2e}', '*.{test,spec}.*', '*_{test,spec}.*', 'test_*', '*.bats'];
/** Every harness, hook runner and CI service keeps its settings behind a dot, and so does this product. */
const GUARDED = ['.*', 'lefthook*', 'codeowners', 'jenkinsfile', '*-pipelines.{yml,yaml}'];

function among(files: MergeFacts['files'], globs: readonly string[]): MergeFacts['files'] {
  // Some disks ignore case.
  return files.filter(({ path }) => globs.some((glob) => matchesGlob(glob.toLowerCase(), path.toLowerCase())));
}

const linesIn = (files: MergeFacts['files']) => files.reduce((sum, { lines }) => sum + lines, 0);
const namesOf = (files: MergeFacts['files']) => listed(files.map(({ path }) => path));

/** Every reason not to land. None means that it may. */
export function refusalsOf(facts: MergeFacts, limits: Limits): Refusal[] {
  const { conflicts, commit, reviewed, checks, files, unattendedAfterMs } = facts;
  const refusals: Refusal[] = [];
  const refuse = (code: Refusal['code'], message: string) => refusals.push({ code, message });

  if (conflicts.length > 0) refuse('conflict', `It conflicts in ${listed(conflicts)}.`);
  if (reviewed === null) refuse('not-reviewed', 'No critic has reviewed it.');
  else if (commit !== reviewed)
    refuse('not-reviewed', `The branch is at ${commit.slice(0, 7)}, and ${reviewed.slice(0, 7)} was reviewed.`);
  if (checks.length === 0) refuse('no-checks', 'It has no checks, so whether it works is not known.');
  for (const { command, result } of checks) {
    if (!result || result.timedOut || result.exitCode === null)
      refuse('check-unfinished', `The check "${command}" did not finish.`);
    else if (!hasPassed(result)) refuse('check-failed', `The check "${command}" ${describeResult(result)}.`);
  }
  for (const blocker of facts.blockers) refuse('blocker', `The critic's blocker: ${blocker}`);
  if (facts.isRejected) refuse('rejected', 'You have rejected its proposal.');

  const [lines, workflowLines] = [linesIn(files), linesIn(among(files, WORKFLOWS))];
  if (lines > limits.maxLines)
    refuse('too-large', `It changes ${counted(lines, 'line')}, and the limit is ${limits.maxLines}.`);
  if (workflowLines > limits.maxWorkflowLines)
    refuse(
      'workflow',
      `It changes ${workflowLines} lines of CI workflow, and the limit is ${limits.maxWorkflowLines}.`,
    );
  const named = among(files, [...LOOP_SCRIPTS, ...limits.loopScripts]);
  const scripts = files.filter((file) => named.includes(file) || facts.checkScripts.includes(file.path));
  if (scripts.length > 0 && among(files, TESTS).length === 0)
    refuse('untested-script', `It changes the loop's own scripts (${namesOf(scripts)}) and no test.`);

  if (unattendedAfterMs === null) return refusals;
  if (!limits.unattended) refuse('unattended-off', 'Unattended landing is off.');
  if (unattendedAfterMs < limits.waitHours * HOUR)
    refuse('too-young', `It is under ${counted(limits.waitHours, 'hour')} old.`);
  const guarded = among(files, [...GUARDED, ...facts.settings]);
  if (guarded.length > 0)
    refuse('guarded', `Only you can land a change to policy, hooks or permissions (${namesOf(guarded)}).`);
  return refusals;
}
