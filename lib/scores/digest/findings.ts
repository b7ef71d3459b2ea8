import { groupBy } from '@/lib/base/collections';
import type { Problem } from '@/lib/base/errors';
import { localDate } from '@/lib/base/weeks';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { projectNamer } from '@/lib/history/sessions/names';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { QUIET_DAYS } from '@/lib/signals/proposals/kind-states';
import { waitingTasks } from '@/lib/tasks/close/waiting';
import { adviceOf } from '../advice';
import { describeEffect } from '../effect/describe';
import type { Effect } from '../effect/effect';
import type { Facts } from '../facts';
import { scoresOf } from '../scores';
import { roleFindings } from './role-findings';

export type FindingType =
  'waiting' | 'relapsed' | 'unreadable' | 'advice' | 'silent' | 'unused' | 'worked' | 'unlocked';

/** Something for the top of the inbox that is not a proposal. All its text is plain. */
export interface Finding {
  /** Stays the same for as long as it is the same news. */
  id: string;
  type: FindingType;
  title: string;
  detail: string;
  /** Where on the dashboard to act on it. */
  href: string;
}

const EFFECT_TITLES = { worked: 'Worked', unused: 'Unused', relapsed: 'Relapsed' };

function effectFindings(board: ProposalBoard, effects: ReadonlyMap<string, Effect>): Finding[] {
  return board.proposals.flatMap((proposal) => {
    const effect = effects.get(proposal.id);
    const type = effect?.state;
    if (!effect || (type !== 'worked' && type !== 'unused' && type !== 'relapsed')) return [];
    const { summary, nextStep } = describeEffect(proposal, effect);
    return {
      id: `${type}:${proposal.id}${type === 'relapsed' ? `:${effect.repeats}` : ''}`,
      type,
      title: `${EFFECT_TITLES[type]}: ${proposal.title}`,
      detail: [summary, nextStep ?? []].flat().join(' '),
      href: `/signals/${proposal.id}`,
    };
  });
}

function silenceFindings(pantry: Pantry, board: ProposalBoard, facts: Facts): Finding[] {
  const silent = scoresOf(pantry, board, undefined, facts).filter(({ state }) => state === 'silent');
  return silent.map(({ kind, lastSignalAt, recentSessions }) => {
    const last = lastSignalAt ? `It last fired on ${localDate(Date.parse(lastSignalAt))}.` : 'It has never fired.';
    const causes = pantry.kinds.find(({ id }) => id === kind)?.silenceCauses ?? [];
    const detail = [
      `No signal in ${counted(recentSessions, 'session')} over ${QUIET_DAYS} days.`,
      last,
      ...causes,
    ].join(' ');
    return {
      id: `silent:${kind}:${lastSignalAt}`,
      type: 'silent',
      title: `${kind} is silent`,
      detail,
      href: '/scores',
    };
  });
}

function unreadableFindings({ unreadable }: Facts): Finding[] {
  const [first] = unreadable;
  if (!first) return [];
  const title = `${counted(new Set(unreadable.map((source) => source.path)).size, 'source')} could not be read`;
  return [
    {
      id: `unreadable:${first.path}`,
      type: 'unreadable',
      title,
      detail: `${first.path}: ${first.reason}`,
      href: '/settings',
    },
  ];
}

function adviceFindings(board: ProposalBoard): Finding[] {
  return adviceOf(board).map(({ kind, accepted, verdicts, action, evidence }): Finding => {
    return {
      id: `advice:${kind}:${action}`,
      type: 'advice',
      title: `${kind} is noisy: ${accepted} of ${verdicts} accepted`,
      detail: `${action}? ${evidence}`,
      href: '/scores',
    };
  });
}

/** A quiet fortnight opens several kinds at once, which is one piece of news. */
function unlockFindings({ kinds }: ProposalBoard): Finding[] {
  const opened = kinds.filter(({ unlockedBy }) => unlockedBy === 'earned' || unlockedBy === 'quiet');
  return [...groupBy(opened, ({ unlockedAt }) => unlockedAt).values()].map((together) => {
    const ids = together.map(({ id }) => id);
    const before = kinds[kinds.findIndex(({ id }) => id === ids[0]) - 1]?.id;
    const why = together[0]?.unlockedBy === 'earned' ? 'earned your trust' : `proposed nothing for ${QUIET_DAYS} days`;
    return {
      id: `unlocked:${ids[0]}`,
      type: 'unlocked',
      title: `${new Intl.ListFormat('en').format(ids)} ${ids.length > 1 ? 'are' : 'is'} unlocked`,
      detail: `${before} ${why}, so these proposals now reach the inbox.`,
      href: '/scores',
    };
  });
}

function taskFindings(pantry: Pantry): Finding[] {
  const problems: Problem[] = [];
  const waiting = waitingTasks(pantry, problems).map((task): Finding => {
    const tried = task.tried.length > 0 ? ` Tried: ${task.tried.join('; ')}` : '';
    return {
      id: `waiting:${task.id}:${task.at}`,
      type: 'waiting',
      title: `Waiting for you: ${task.goal}`,
      detail: `Blocked in ${projectNamer(pantry)(task.project)} (${task.class}). ${task.evidence}${tried}`,
      href: task.href,
    };
  });
  const unreadable = problems.slice(0, 1).map(({ path: file, reason }): Finding => {
    return {
      id: `unreadable:${file}`,
      type: 'unreadable',
      title: 'A task could not be read',
      detail: `${file}: ${reason}`,
      href: '/tasks',
    };
  });
  return [...waiting, ...unreadable];
}

const ORDER: FindingType[] = ['waiting', 'relapsed', 'unreadable', 'advice', 'worked', 'unused', 'silent', 'unlocked'];

/** Everything that holds now, the most pressing first. */
export function findingsOf(
  pantry: Pantry,
  board: ProposalBoard,
  facts: Facts,
  effects: ReadonlyMap<string, Effect>,
): Finding[] {
  const findings = [
    ...taskFindings(pantry),
    ...roleFindings(pantry),
    ...effectFindings(board, effects),
    ...unreadableFindings(facts),
    ...adviceFindings(board),
    ...unlockFindings(board),
    ...silenceFindings(pantry, board, facts),
  ];
  return findings.sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type));
}
