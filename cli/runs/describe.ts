import { oneLine } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import type { ListedRun, RunReport } from '@/lib/runs/report';
import type { Attempt } from '@/lib/runs/state/run';
import type { RunPlan } from '@/lib/runs/work/plan';
import { previewOf } from '@/lib/runs/work/preview';
import { describeResult } from '@/lib/tasks/state/receipt';
import { colouredDiff, printable, styled } from '../output';

/** A line of a preview. A command of several lines must not pass for more rows. */
export function row(name: string, text: string): string {
  return printable(`  ${name.padEnd(8)}${text.replaceAll('\n', '\n        | ')}`);
}

export function describePlan(plan: RunPlan): string[] {
  const { title, checks, terms } = previewOf(plan);
  const commands = checks.map((text) => ({ name: '', text: `$ ${text}` }));
  const rows = terms.flatMap((term) => (term.name === 'Checks' ? [term, ...commands] : term));
  return [styled('bold', title), ...rows.map(({ name, text }) => row(name, text))];
}

export function describeCost({
  spent: { tokens, costUsd },
  isCostPartial,
}: Pick<ListedRun, 'spent' | 'isCostPartial'>): string {
  return `${counted(tokens, 'token')}${costUsd === null ? '' : `, ${isCostPartial ? 'at least ' : ''}$${costUsd.toFixed(2)}`}`;
}

function describeAttempt({ results, verdict, failure }: Attempt, place: number): string[] {
  const by = verdict && `${verdict.harness}${verdict.independent ? '' : ', not independent'}`;
  return [
    `Attempt ${place + 1}${failure ? ` failed. ${failure.message}` : ''}`,
    ...(results ?? []).map((result) => `  ${oneLine(result.command)}: ${describeResult(result)}`),
    ...(verdict ? [`  Critic (${by}): ${counted(verdict.blockers.length, 'blocker')}`] : []),
    ...(verdict?.notes ?? []).map((note) => `  Note: ${note}`),
  ];
}

/** What became of a run, and what to do next. */
export function describeStatus(run: ListedRun): string[] {
  const { id, item, reason, question, landing, pullRequest } = run;
  const next = {
    running: [`${id} is running.`],
    review: pullRequest
      ? [`${id} lands when ${pullRequest} is merged.`, `To look again: pantry-signals runs land ${id} --pr`]
      : [`${id} waits for your review: pantry-signals runs land ${id}`],
    stopped: [`${id} is stopped. ${reason}`, `To go on: pantry-signals run ${item}`],
    blocked: [`${id} is blocked.`, `${reason}`, `${question}`, `To start again: pantry-signals run ${item}`],
    landed: [`${id} landed: ${landing?.pullRequest ?? `${landing?.commit.slice(0, 7)} on ${run.base.branch}`}`],
    discarded: [`${id} is discarded.`],
  };
  return next[run.status].map(printable);
}

export function describeEnding(run: ListedRun): string[] {
  return [...describeStatus(run), `Cost: ${describeCost(run)}`];
}

export function describeReport(report: RunReport): string[] {
  const lessons = report.history.at(-1)?.lessons ?? [];
  return [
    styled('bold', report.goal),
    ...report.files.map(({ diff }) => colouredDiff(diff)),
    ...[
      ...report.history.flatMap(describeAttempt),
      ...lessons.map(({ text }) => `Lesson, kept if it lands: ${text}`),
      ...report.refusals.map(({ message }) => `Cannot land: ${message}`),
    ].map(printable),
  ];
}
