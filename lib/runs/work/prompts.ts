import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { locateProject } from '@/lib/core/projects/locate';
import { loadLessons } from '@/lib/lessons/files/load';
import { type Moment, matcherOf } from '@/lib/lessons/fire/match';
import { guidesMissingFrom } from '@/lib/lessons/guides/route';
import { profileLines } from '@/lib/profile/describe';
import { readProfile } from '@/lib/profile/profile';
import { finishLineOf } from '@/lib/signals/proposals/draft';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { pathsIn } from '@/lib/tasks/contract/scope';
import { contractLines } from '@/lib/tasks/contract/write-contract';
import { describeResult, failuresIn } from '@/lib/tasks/state/receipt';
import { fillPrompt } from '../agent/prompt-file';
import { patchOf } from '../merge/worktree';
import type { Attempt, Run } from '../state/run';

const MAX_QUOTES = 12;
const MAX_LESSONS = 10;
const MAX_DIFF_CHARACTERS = 200_000;

const redacted = async (pantry: Pantry, lines: string[]) =>
  lines.length === 0 ? [] : [await redactThoroughly(pantry, lines.join('\n'))];

export function receiptLines(results: readonly CheckResult[]): string[] {
  return results.flatMap((result) => [`$ ${result.command}`, result.tail, `[${describeResult(result)}]`]);
}

const failedChecks = ({ results }: Attempt) => failuresIn({ results: results ?? [] });

function handoffLines(attempts: readonly Attempt[]): string[] {
  return attempts.flatMap((attempt, place) => [
    `Attempt ${place + 1} said: ${attempt.summary || 'nothing'}`,
    `It failed: ${attempt.failure?.message}`,
    ...receiptLines(failedChecks(attempt)),
    '',
  ]);
}

function proposalLines({ title, why, evidence, draft, change, ownFinishLine }: Proposal): string[] {
  const quotes = evidence.flatMap(({ quote }) => (quote ? `Quote: ${JSON.stringify(quote)}` : []));
  const finishLine = ownFinishLine ?? finishLineOf(change).join(' ');
  return [title, why, ...quotes.slice(-MAX_QUOTES), `Done when: ${finishLine}`, 'First draft:', draft];
}

/** A run has the hooks off, so it is told at once what they would have told it. */
function lessonLines(pantry: Pantry, { project, contract }: Run, failed: readonly Attempt[], topic: string): string[] {
  const moments: Moment[] = [
    { on: 'topic', text: topic },
    ...contract.checks.map((text): Moment => ({ on: 'command', text })),
    ...contract.scope.flatMap(pathsIn).map((text): Moment => ({ on: 'file', text })),
    ...failed.flatMap(failedChecks).map(({ tail }): Moment => ({ on: 'error', text: tail })),
  ];
  return loadLessons(pantry, locateProject(project))
    .lessons.filter(({ expired, triggers }) => !expired && moments.some(matcherOf(triggers)))
    .slice(0, MAX_LESSONS)
    .map(({ id, status, text }) => `[${id}, ${status}] ${text}`);
}

export async function workerPrompt(pantry: Pantry, run: Run, proposal: Proposal | null, previous: Run | undefined) {
  const failed = [...(previous?.attempts ?? []), ...run.attempts].filter(({ failure }) => failure);
  const topic = `${run.contract.goal}\n${proposal?.title ?? ''}`;
  return fillPrompt(pantry, 'lib/runs/prompts/worker.md', {
    contract: contractLines(run.contract),
    proposal: await redacted(pantry, proposal ? proposalLines(proposal) : []),
    guides: await redacted(pantry, guidesMissingFrom(pantry, run.project, run.worktree, run.contract.guides)),
    profile: profileLines(await readProfile(pantry, locateProject(run.project))),
    lessons: await redacted(pantry, lessonLines(pantry, run, failed, topic)),
    handoff: handoffLines(failed),
  });
}

/** It holds nothing of how the author thinks it went. */
export async function criticPrompt(pantry: Pantry, run: Run, proposal: Proposal | null, attempt: Attempt) {
  const diff = await redactThoroughly(pantry, await patchOf(pantry, run, attempt.commit));
  const rest = diff.length > MAX_DIFF_CHARACTERS ? ['(Incomplete: read the rest in the folder.)'] : [];
  return fillPrompt(pantry, 'lib/runs/prompts/critic.md', {
    contract: [...contractLines(run.contract), ...(await redacted(pantry, proposal ? proposalLines(proposal) : []))],
    receipts: receiptLines(attempt.results ?? []),
    blockers: run.attempts.flatMap(({ verdict }) => verdict?.blockers ?? []),
    lessons: attempt.lessons.map((lesson) => JSON.stringify(lesson)),
    diff: [diff.slice(0, MAX_DIFF_CHARACTERS), ...rest],
  });
}
