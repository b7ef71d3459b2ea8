import { type Command, InvalidArgumentError } from 'commander';
import { counted, listed } from '@/lib/base/wording/counts';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { describeResult, hasPassed } from '@/lib/tasks/state/receipt';
import { DEFAULT_TIMEOUT_SECONDS, type Verification, verifyTask } from '@/lib/tasks/verify/verify';
import { print, printable, styled } from '../output';
import { bullets, criteriaSection, indented, section } from './describe';
import { taskMeant, type VerbOptions, verb } from './verb';

const MAX_TIMEOUT_SECONDS = 86_400;

interface VerifyOptions extends VerbOptions {
  hypothesis?: string;
  timeout: number;
}

function seconds(value: string): number {
  const limit = Number(value);
  if (limit > 0 && limit <= MAX_TIMEOUT_SECONDS) return limit;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}.`);
}

function resultLines(result: CheckResult): string[] {
  const took = styled('dim', `(${describeResult(result)}, ${(result.ms / 1000).toFixed(1)} s)`);
  if (hasPassed(result)) return [`${styled('green', 'ok    ')} ${printable(result.command)} ${took}`];
  return [
    `${styled('red', 'FAILED')} ${printable(result.command)} ${took}`,
    ...(result.tail ? [indented(result.tail, 7)] : []),
  ];
}

function conclusion({ outcome, receipt, block, cyclesLeft, dropped, stale, status }: Verification): string[] {
  if (outcome === 'not verified') {
    return [
      'The task is not verified: its contract has no checks.',
      'Give task start a --check, or list commands under "checks:" in the plan.',
    ];
  }
  if (block) return [`BLOCKED (${block.class}). Stop here: the task waits for the owner, who can run task reopen.`];
  if (outcome === 'failed') return [`Failed. ${counted(cyclesLeft, 'more failure')} and it goes to the owner.`];
  const edited = receipt?.changedMeanwhile ?? [];
  const cause = edited.length > 0 ? `${listed(edited)} changed while the checks ran` : stale.join(', and ');
  return [
    `${status}: every check passed.`,
    ...(stale.length > 0 ? [`The receipt is stale already: ${cause}. Run task verify again.`] : []),
    ...dropped.map(
      ({ command }) =>
        `"${command}" was changed or removed after it failed. Only the owner can accept that: task accept.`,
    ),
  ];
}

export function defineVerify(task: Command): void {
  verb(task, 'verify', 'Run the checks, and write a receipt')
    .option('--hypothesis <text>', 'what this run tests; needed to run again with nothing changed')
    .option('--timeout <seconds>', 'the time limit for each check', seconds, DEFAULT_TIMEOUT_SECONDS)
    .action(async (options: VerifyOptions) => {
      const verification = await verifyTask(taskMeant(options), {
        hypothesis: options.hypothesis,
        timeoutMs: options.timeout * 1000,
        onCheck: (command) => process.stderr.isTTY && console.error(styled('dim', `Running ${command}`)),
      });
      const { outcome, status, state, receipt, stale, criteria, stuckSteps, cyclesLeft, block } = verification;
      print(options, { outcome, status, state, receipt, stale, criteria, stuckSteps, cyclesLeft, block }, () => [
        ...conclusion(verification).map((line) => styled('bold', line)),
        ...(receipt?.results.length ? ['', ...receipt.results.flatMap(resultLines)] : []),
        ...criteriaSection(criteria),
        ...section('The same failure twice: you are stuck. In this order:', bullets(stuckSteps)),
      ]);
      if (outcome !== 'passed' || stale.length > 0) process.exitCode = 1;
    });
}
