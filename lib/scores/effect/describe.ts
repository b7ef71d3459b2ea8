import { counted } from '@/lib/base/wording/counts';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { type Effect, SESSIONS_TO_TELL } from './effect';

export interface EffectInWords {
  /** The figures: "Asked in 9 of 40 sessions before, 1 of 35 since; skill used 12 times." */
  summary: string;
  nextStep: string | null;
}

function nextStep({ state, skill, skillUses, after, unread }: Effect): string | null {
  switch (state) {
    case 'not-applied':
      return 'No change exists yet. Apply it, use the prompt, or link the change that you made.';
    case 'too-early':
      return `It takes ${counted(SESSIONS_TO_TELL - after.sessions, 'more session')} to tell.`;
    case 'unused':
      return `Nothing invokes "${skill}". Put your own wording in its description, or remove it.`;
    case 'relapsed':
      return skill
        ? `You still ask, and "${skill}" is not picked up. Add the new wording to its description, or call it by name.`
        : 'The change is not holding. Give it a trigger as a lesson, or hold it with a check.';
    case 'unclear':
      return skill && skillUses === 0
        ? `Its use cannot be told: ${counted(unread, 'session')} since left no transcript.`
        : 'It still comes up now and then. A few more sessions will tell.';
    case 'worked':
      return null;
  }
}

export function describeEffect({ change }: Pick<Proposal, 'change'>, effect: Effect): EffectInWords {
  const { before, after, skill, skillUses } = effect;
  const verb = skill || change.type === 'skill' || change.type === 'tidy-step' ? 'Asked' : 'Seen';
  const uses =
    skill && (skillUses > 0 || effect.state !== 'unclear') ? `; skill used ${counted(skillUses, 'time')}` : '';
  const summary = `${verb} in ${before.hits} of ${counted(before.sessions, 'session')} before, ${after.hits} of ${after.sessions} since${uses}.`;
  return { summary, nextStep: nextStep(effect) };
}
