import type { Command } from 'commander';
import { counted, listed } from '@/lib/base/wording/counts';
import { lessonsOfTask } from '@/lib/lessons/files/of-task';
import { currentSession } from '@/lib/tasks/gate/agreement';
import { shortCommit } from '@/lib/tasks/handoff/wording';
import type { OpenTask } from '@/lib/tasks/state/open';
import type { Publication } from '@/lib/tasks/verify/publication';
import { reportTask, type TaskReport } from '@/lib/tasks/verify/report';
import { recordReview, reviewBrief } from '@/lib/tasks/verify/review';
import { print, printable, styled } from '../output';
import { bullets, criteriaSection, section } from './describe';
import { repeated, sessionId, taskMeant, type VerbOptions, verb } from './verb';

const COLOURS = {
  COMPLETE: 'green',
  'PARTIALLY VERIFIED': 'yellow',
  'NOT VERIFIED': 'yellow',
  BLOCKED: 'red',
} as const;
const AGREEMENTS = { agreed: 'The owner agreed the finish line.', 'self-set': 'The agent set the finish line alone.' };

interface ReviewOptions extends VerbOptions {
  by?: string;
  child?: boolean;
  finding?: string[];
}

function publicationLines(publication: Publication | null): string[] {
  if (!publication) return ['This folder is outside git.'];
  const { branch, commit, defaultBranch, uncommitted, committed, pushed, merged } = publication;
  const answer = (yes: boolean) => (yes ? 'yes' : 'no');
  return [
    `Branch ${branch ?? 'none'}, commit ${shortCommit(commit)}`,
    `Committed: ${answer(committed)}${uncommitted.length > 0 ? ` (${listed(uncommitted)})` : ''}`,
    `Pushed: ${answer(pushed)}`,
    `Merged: ${answer(merged)}${defaultBranch ? ` (into ${defaultBranch})` : ''}`,
  ];
}

function deliveredLines({ delivered: files, changedBefore }: TaskReport): string[] {
  if (files === null) return ['Which files changed cannot be told outside git.'];
  return [
    files.length === 0 ? 'No file has changed.' : `${counted(files.length, 'file')} changed: ${listed(files)}`,
    ...(changedBefore.length > 0 ? [`Changed before the task began: ${listed(changedBefore)}`] : []),
  ];
}

function reportLines(report: TaskReport & { factsWorthKeeping: string[] }): string[] {
  const { status, block, review, agreement } = report;
  const reviewTitle = `Review by ${review?.by} (${review?.independent ? 'independent' : 'not independent'})`;
  return [
    `${styled(COLOURS[status], status)}: ${printable(report.contract.goal)}`,
    `State: ${report.state}. ${agreement ? AGREEMENTS[agreement] : ''}`.trimEnd(),
    ...(block ? section(`Waits for the owner (${block.class})`, [block.evidence]) : []),
    ...section('Delivered', deliveredLines(report)),
    ...criteriaSection(report.criteria),
    ...(review ? section(reviewTitle, review.findings.length > 0 ? bullets(review.findings) : ['No findings.']) : []),
    ...section('Limits', bullets(report.limits)),
    ...section('Publication', publicationLines(report.publication)),
    ...section('Facts worth keeping', bullets(report.factsWorthKeeping)),
    ...(status === 'COMPLETE'
      ? []
      : [...section('Tried', bullets(report.tried)), ...section('Next step', [report.next])]),
  ];
}

function confirmedFacts({ pantry, location }: OpenTask, { confirmed, sessions }: TaskReport): string[] {
  return [...confirmed, ...lessonsOfTask(pantry, location, sessions).confirmed];
}

export function defineReport(task: Command): void {
  verb(task, 'report', 'Say whether the task is COMPLETE, PARTIALLY VERIFIED, NOT VERIFIED or BLOCKED')
    .option('--brief', 'print a brief for an independent review instead: the contract and the diff')
    .action(async (options: VerbOptions & { brief?: boolean }) => {
      const open = taskMeant(options);
      const report = await reportTask(open);
      if (options.brief) {
        print(options, { status: report.status, brief: await reviewBrief(open) }, ({ brief }) => printable(brief));
        return;
      }
      const factsWorthKeeping = report.status === 'COMPLETE' ? confirmedFacts(open, report) : [];
      print(options, { ...report, factsWorthKeeping }, reportLines);
    });
}

export function defineReview(task: Command): void {
  verb(task, 'review', "Record a review of a session's task")
    .option('--by <id>', "the reviewer's session (default: the one that this command runs in)", sessionId)
    .option('--child', "the reviewer is a child that shares its parent's session id")
    .option('--finding <text>', 'a fault that the review found (repeatable)', repeated)
    .action(async (options: ReviewOptions) => {
      const open = taskMeant(options);
      const review = await recordReview(open, {
        by: options.by ?? currentSession(open.pantry, open.location)?.session ?? null,
        isChild: options.child ?? false,
        findings: options.finding ?? [],
      });
      print(options, review, ({ independent, findings }) =>
        independent
          ? `Recorded an independent review with ${counted(findings.length, 'finding')}.`
          : 'Recorded. It is not independent: it comes from a session that worked on the task.',
      );
    });
}
