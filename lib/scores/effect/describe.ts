import { counted } from '@/lib/base/wording/counts';
import { type Cost, totalCost } from '@/lib/signals/proposals/cost';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { type Effect, SESSIONS_TO_TELL } from './effect';

export interface EffectInWords {
  /** The figures: "Asked in 9 of 40 sessions before, 1 of 35 since; skill used 12 times." */
  summary: string;
  nextStep: string | null;
}

/** "4 turns, 12 failed commands and about 9 minutes", or `null` for nothing. */
function savedInWords({ turns, failures, minutes }: Cost): string | null {
  const parts = [
    turns > 0 ? counted(turns, 'turn') : [],
    failures > 0 ? counted(failures, 'failed command') : [],
    minutes > 0 ? `about ${counted(minutes, 'minute')}` : [],
  ].flat();
  return parts.length > 0 ? new Intl.ListFormat('en-GB').format(parts) : null;
}

/** What the changes that worked saved in the last seven days. */
export interface Savings extends Cost {
  changes: number;
  /** A sentence, or `null` when nothing was seen to be saved. */
  summary: string | null;
}

export function savingsOf(effects: Iterable<Effect>): Savings {
  const parts = [...effects].map(({ savedLastWeek }) => savedLastWeek).filter(savedInWords);
  const total = totalCost(parts);
  const saved = savedInWords(total);
  const summary = saved && `In the last 7 days, ${counted(parts.length, 'change')} saved ${saved}.`;
  return { ...total, changes: parts.length, summary };
}

function whyNotInForce({ skill, inForce, unread, state }: Effect): string {
  if (skill && state === 'unused') {
    return `Nothing invokes "${skill}". Put your own wording in its description, or remove it.`;
  }
  if (skill) return `Its use cannot be told: ${counted(unread, 'session')} since left no transcript.`;
  switch (inForce.by) {
    case 'loaded':
      return 'It is not in force: no file that your harness loads has it now.';
    case 'invoked':
      return 'It has not been in force: its skill has not been invoked since.';
    case 'fired':
      return 'It has not been in force: the lesson has not fired. That takes its trigger, and the hooks of "init".';
    case null:
      return 'Whether it was in force cannot be told: transcripts do not show this sort of change being used.';
  }
}

function nextStep(effect: Effect): string | null {
  const { state, skill, after, missing } = effect;
  switch (state) {
    case 'not-applied':
      return 'No change exists yet. Apply it, use the prompt, or link the change that you made.';
    case 'too-early':
      return `It takes ${counted(SESSIONS_TO_TELL - after.sessions, 'more session')} to tell.`;
    case 'relapsed':
      if (skill) {
        return `You still ask, and "${skill}" is not picked up. Add the new wording to its description, or call it by name.`;
      }
      if (missing === 'in-force') return whyNotInForce(effect);
      return 'The change is not holding. Give it a trigger as a lesson, or hold it with a check.';
    case 'unused':
    case 'unclear':
      if (missing === 'in-force') return whyNotInForce(effect);
      return missing === 'occasion'
        ? 'Its situation has not been seen to come up again, so there is nothing to credit yet.'
        : 'It has not gone better by more than chance would give.';
    case 'worked':
      return null;
  }
}

export function describeEffect({ change }: Pick<Proposal, 'change'>, effect: Effect): EffectInWords {
  const { before, after, skill, skillUses, inForce, occasions } = effect;
  const verb = skill || change.type === 'skill' || change.type === 'tidy-step' ? 'Asked' : 'Seen';
  const uses =
    skill && (skillUses > 0 || effect.state !== 'unclear') ? `; skill used ${counted(skillUses, 'time')}` : '';
  const reach = !skill && inForce.sessions > 0 ? `; ${inForce.by} in ${inForce.sessions}` : '';
  const saved = savedInWords(effect.saved);
  const sentences = [
    `${verb} in ${before.hits} of ${counted(before.sessions, 'session')} before, ${after.hits} of ${after.sessions} since${uses}${reach}.`,
    occasions.after.of > 0 && occasions.before.bad > 0
      ? `When it came up, it went badly in ${occasions.before.bad} of the last ${occasions.before.of} before, and ${occasions.after.bad} of ${occasions.after.of} since.`
      : [],
    occasions.after.of > 0 && occasions.before.bad === 0
      ? `It came up in ${occasions.after.of} since, and had not been seen to go badly just before.`
      : [],
    saved ? `It has saved ${saved}.` : [],
  ];
  return { summary: sentences.flat().join(' '), nextStep: nextStep(effect) };
}
