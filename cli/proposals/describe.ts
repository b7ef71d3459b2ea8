import { unique } from '@/lib/base/collections';
import { localDate } from '@/lib/base/weeks';
import { counted } from '@/lib/base/wording/counts';
import type { LastHarvest } from '@/lib/history/last-harvest';
import { describeEffect } from '@/lib/scores/effect/describe';
import type { Effect } from '@/lib/scores/effect/effect';
import { nameOf } from '@/lib/signals/proposals/draft';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { printable, styled } from '../output';

const QUOTES_SHOWN = 2;

export const NOTHING_READ = 'Nothing has been read yet. Run "pantry-signals harvest".';

export function describeStatus({ status, kind, queuedBecause, snoozedUntil, daysLeft, appliedAt }: Proposal): string {
  if (snoozedUntil) return `snoozed until ${localDate(Date.parse(snoozedUntil))}`;
  if (queuedBecause)
    return queuedBecause === 'kind-locked' ? `queued until ${kind} unlocks` : 'queued until the inbox has room';
  if (daysLeft !== null) return `open, ${counted(daysLeft, 'day')} left`;
  return appliedAt ? `${status} and applied` : status;
}

function effectLines(proposal: Proposal, effect: Effect): string[] {
  const { summary, nextStep } = describeEffect(proposal, effect);
  return [printable(`  ${effect.state}: ${summary}`), ...(nextStep ? [styled('dim', `  ${nextStep}`)] : [])];
}

export function describeProposal(
  proposal: Proposal & { effect: Effect | null },
  projectName: (project: string) => string,
): string[] {
  const { id, title, project, sessions, evidence, change, effect } = proposal;
  const facts = [
    nameOf(change),
    counted(sessions, 'session'),
    project ? projectName(project) : 'all projects',
    describeStatus(proposal),
  ];
  const quotes = unique(evidence.map(({ quote }) => quote))
    .filter(Boolean)
    .slice(-QUOTES_SHOWN);
  return [
    `${styled('cyan', id)}  ${styled('bold', title)}`,
    styled('dim', `  ${facts.join(' · ')}`),
    ...quotes.map((quote) => printable(`  "${quote}"`)),
    ...(effect ? effectLines(proposal, effect) : []),
    '',
  ];
}

export function describeEmptyInbox(last: LastHarvest | null): string[] {
  if (!last) return [NOTHING_READ];
  const { sessions, prompts, signals, patterns, proposals } = last.funnel;
  const funnel = [
    counted(sessions, 'session'),
    counted(prompts, 'prompt'),
    counted(signals, 'signal'),
    counted(patterns, 'pattern'),
    counted(proposals, 'proposal'),
  ];
  const short = last.nearMisses.map(({ pattern }) => printable(`  "${pattern}"`));
  return [
    'No proposal is waiting.',
    styled('dim', funnel.join(' → ')),
    ...(short.length > 0 ? ['', 'One session short:', ...short] : []),
  ];
}
