import type { DetectedKind } from '../detector';

export const voice: DetectedKind = {
  id: 'voice',
  order: 5,
  notices: 'Corrections of wording, grammar and how to explain',
  proposes: 'A VOICE.md rule in your words',
  logsAtOnce: true,
  guidance: [
    'Give the rule one counterexample, and cite at least two of the sentences in the evidence.',
    'Leave existing prose as it is.',
  ],
  silenceCauses: ['You may not have corrected any writing lately.'],
  detector: async () => (await import('./detect')).detect,
};
