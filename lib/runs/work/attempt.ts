// One attempt: the agent's edits, and then the product's own judgement of them.
import * as z from 'zod/mini';
import { orElse } from '@/lib/base/errors';
import { mapTexts } from '@/lib/base/files/map-texts';
import { oneLine } from '@/lib/base/files/markdown';
import { iso, MINUTE } from '@/lib/base/time';
import { listed } from '@/lib/base/wording/counts';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import { redactText } from '@/lib/core/privacy/redact';
import { isRecordFile } from '@/lib/core/record/file-names';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { routingTable } from '@/lib/tasks/contract/routing';
import { filesOutsideScope, pathsIn } from '@/lib/tasks/contract/scope';
import { checkKey, describeResult, failuresIn } from '@/lib/tasks/state/receipt';
import { runCheck } from '@/lib/tasks/verify/run-check';
import { objectIn } from '../agent/reply';
import { changedChecks } from '../merge/check-sources';
import { changedFiles, commitAll, putBack, resetWorktree } from '../merge/worktree';
import { BACKLOG_FILE } from '../state/backlog-file';
import { type Attempt, type Failure, lessonSchema } from '../state/run';
import { loadRuns } from '../state/store';
import { type Bench, callHarness, haltIfStopped } from './bench';
import { workerPrompt } from './prompts';

const MAX_LESSONS = 3;
const extrasSchema = z.object({ lessons: z.catch(z.array(lessonSchema), []), question: z.catch(z.string(), '') });

/** The model of the last attempt, or the next tier if the routing table advises a stronger one. */
function modelFor({ pantry, plan, run }: Bench): string | null {
  const last = run.attempts.at(-1);
  if (!last) return plan.worker.model;
  const tries = loadRuns(pantry, run.project, [])
    .reverse()
    .flatMap(({ id, contract, attempts }) =>
      (id === run.id ? attempts : attempts.slice(0, 1)).map(({ at, model, failure }) => ({
        ...{ at: Date.parse(at), type: contract.type, model },
        passed: failure === null,
      })),
    );
  const route = routingTable(tries).find(({ type, model }) => type === run.contract.type && model === last.model);
  const stronger = plan.tiers[plan.tiers.indexOf(last.model ?? '') + 1];
  return (route?.advice?.try === 'stronger' && stronger) || last.model;
}

/** They are optional. */
function extrasIn(reply: string): z.infer<typeof extrasSchema> {
  return orElse({ lessons: [], question: '' }, () => extrasSchema.parse(objectIn(reply, 'lessons')));
}

export async function makeAttempt(bench: Bench): Promise<Attempt> {
  const { pantry, plan, run, output } = bench;
  const number = run.attempts.length + 1;
  const model = modelFor(bench);
  output.step(`Attempt ${number} of ${plan.caps.attempts}: ${plan.worker.name}${model ? `, ${model}` : ''}`);
  const prompt = await workerPrompt(pantry, run, plan.proposal, bench.previous);
  const commit = () => commitAll(pantry, run, `${oneLine(run.contract.goal)}\n\nAttempt ${number} of ${run.id}.`);
  const result = await callHarness(bench, { ...plan.worker, model }, 'edit', prompt).finally(commit);
  const reply = result.ok ? result.reply : '';
  const { lessons, question } = extrasIn(reply);
  return {
    at: iso(pantry.now()),
    model,
    commit: await commit(),
    summary: await output.clean(reply.replace(/(```\w*\s*)?\{\s*"(lessons|question)"[\s\S]*$/, '')),
    question: oneLine(await output.clean(question)) || null,
    lessons: mapTexts(lessons.slice(0, MAX_LESSONS), (text) => redactText(pantry, text)),
    results: null,
    verdict: null,
    failure: result.ok ? null : { kind: 'harness', message: await output.clean(result.message) },
  };
}

/** How the change breaks its contract, if it does. The files at fault are put back for the next attempt. */
export async function breachOf({ pantry, plan, run, output }: Bench, { commit }: Attempt): Promise<Failure | null> {
  const { contract } = plan.item;
  const changed = (await changedFiles(pantry, run, commit)).map(({ path }) => path);
  if (changed.length === 0) return { kind: 'no-change', message: 'It changed nothing.' };
  const { record } = loadProjectSettings(pantry.config, run.project);
  const ruledOut = filesOutsideScope(contract, changed);
  const outside = changed.filter(
    (file) => ruledOut.includes(file) || isRecordFile(file, record) || file.endsWith(BACKLOG_FILE),
  );
  // A scope that names the very file is the owner's leave to change it.
  const named = contract.scope.flatMap(pathsIn);
  const checks = (await changedChecks(pantry, run, contract.checks, commit, changed)).filter((f) => !named.includes(f));
  if (checks.length + outside.length === 0) return null;
  await putBack(pantry, run, [...checks, ...outside]);
  const message = [
    ...(checks.length > 0 ? [`It changed a check, in ${listed(checks)}.`] : []),
    ...(outside.length > 0 ? [`It changed files out of scope: ${listed(outside)}.`] : []),
    'That was put back.',
  ];
  return { kind: checks.length > 0 ? 'changed-check' : 'scope', message: await output.clean(message.join(' ')) };
}

/** Runs the approved checks on exactly the attempt's commit. */
export async function runChecks(bench: Bench): Promise<Pick<Attempt, 'results' | 'failure'>> {
  const { pantry, plan, run, output, signal } = bench;
  const results: CheckResult[] = [];
  await resetWorktree(pantry, run);
  for (const check of plan.item.contract.checks) {
    const command = await output.clean(check);
    output.step(`Check: ${command}`);
    const options = { cwd: run.worktree, env: pantry.env, timeoutMs: plan.caps.checkMinutes * MINUTE, signal };
    const { output: printed, ...ran } = await runCheck(check, options);
    results.push({ key: checkKey(check), command, ...ran, tail: await output.clean(printed) });
  }
  await resetWorktree(pantry, run);
  haltIfStopped(bench);
  const failed = failuresIn({ results }).map((result) => `The check "${result.command}" ${describeResult(result)}.`);
  return { results, failure: failed.length > 0 ? { kind: 'check', message: failed.join(' ') } : null };
}
