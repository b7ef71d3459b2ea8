import { groupBy } from '@/lib/base/collections';
import { localDate } from '@/lib/base/weeks';
import { counted } from '@/lib/base/wording/counts';
import type { LastHarvest } from '@/lib/history/last-harvest';
import { describeEffect } from '@/lib/scores/effect/describe';
import type { Effect } from '@/lib/scores/effect/effect';
import { costInWords } from '@/lib/signals/proposals/cost';
import { nameOf } from '@/lib/signals/proposals/draft';
import { DAYS_TO_DECIDE } from '@/lib/signals/proposals/life';
import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';
import { printable, styled } from '../output';

export const NOTHING_READ = 'Nothing has been read yet. Run "pantry-signals harvest".';

export function describeStatus({ status, kind, queuedBecause, snoozedUntil, daysLeft, appliedAt }: Proposal): string {
  if (snoozedUntil) return `snoozed until ${localDate(Date.parse(snoozedUntil))}`;
  if (queuedBecause === 'thin') return 'queued, since refine found nothing to add to its title';
  if (queuedBecause)
    return queuedBecause === 'kind-locked' ? `queued until ${kind} unlocks` : 'queued until the inbox has room';
  if (daysLeft !== null) return `open, ${counted(daysLeft, 'day')} left`;
  return appliedAt ? `${status} and applied` : status;
}

export function awaitsRefine(proposal: Proposal): boolean {
  return proposal.thin && proposal.by === 'harvest' && isUndecided(proposal);
}

function effectLines(proposal: Proposal, effect: Effect): string[] {
  const { summary, nextStep } = describeEffect(proposal, effect);
  return [printable(`  ${effect.state}: ${summary}`), ...(nextStep ? [styled('dim', `  ${nextStep}`)] : [])];
}

export function describeProposal(
  proposal: Proposal & { effect: Effect | null },
  projectName: (project: string) => string,
): string[] {
  const { id, title, project, thin, daysLeft, snoozedUntil, effect } = proposal;
  const facts = [
    costInWords(proposal),
    thin ? 'thin' : [],
    project ? projectName(project) : 'all projects',
    // Left out where it would only make the line wrap.
    daysLeft === DAYS_TO_DECIDE && !snoozedUntil ? [] : describeStatus(proposal),
  ].flat();
  return [
    `${styled('cyan', id)}  ${styled('bold', title)}`,
    styled('dim', `  ${facts.join(' · ')}`),
    ...(effect ? effectLines(proposal, effect) : []),
  ];
}

/** All of a proposal. Quotes that are the same are given once, with their number. */
export function describeInFull(
  proposal: Proposal & { effect: Effect | null },
  projectName: (project: string) => string,
): string[] {
  const { id, evidence, why, draft, needs, thin, merged } = proposal;
  const quotes = [...groupBy(evidence.toReversed(), ({ quote }) => quote)].map(([quote, sightings]) => {
    const [latest] = sightings.map(({ at, harness }) => `${localDate(Date.parse(at))} ${harness}`);
    const times = sightings.length > 1 ? ` ×${sightings.length}` : '';
    return `  ${styled('dim', `${latest}${times}`)}  ${printable(quote === '' ? '(private)' : `"${quote}"`)}`;
  });
  const finish = `${awaitsRefine(proposal) ? 'refine' : thin ? 'prompt' : 'apply'} ${id}`;
  return [
    ...describeProposal(proposal, projectName),
    '',
    styled('bold', 'Evidence'),
    ...quotes,
    styled('dim', `  ${why}`),
    ...merged.map((other) => printable(`  Merged in: ${other.id} "${other.title}"`)),
    '',
    styled('bold', `Draft: ${nameOf(proposal.change)}`),
    printable(draft.trimEnd().replace(/^(?=.)/gm, '  ')),
    ...(isUndecided(proposal)
      ? ['', printable(needs ?? `Next: pantry-signals ${finish}, or verdict ${id} accept|reject`)]
      : []),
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
