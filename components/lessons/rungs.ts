import type { Rung } from '@/lib/lessons/judge/score';
import type { Tone } from '../ui/badge';

/** From the weakest hold to the strongest. */
export const RUNGS: Record<Rung, { name: string; tone: Tone; meaning: string }> = {
  guess: { name: 'Guess', tone: 'warn', meaning: 'Not proven yet, and labelled so' },
  confirmed: { name: 'Confirmed note', tone: 'neutral', meaning: 'True, but has to be looked up' },
  trigger: { name: 'With a trigger', tone: 'accent', meaning: 'Handed over when it matters' },
  check: { name: 'Automated check', tone: 'good', meaning: 'Held by a lint rule or test' },
};
