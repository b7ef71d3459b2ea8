import type { DetectedKind } from '../detector';

export const routine: DetectedKind = {
  id: 'routine',
  order: 1,
  notices: 'The same request, in your words, across sessions',
  proposes: 'A skill, or a new step of tidy',
  logsAtOnce: false,
  guidance: [
    'Write the description from the phrasings in the evidence, since that is what makes a harness pick the skill.',
    'Take the steps from how this project really does the job.',
  ],
  silenceCauses: [
    'Your repeated requests may be skills by now.',
    'A request is logged only when a second session has it.',
  ],
  detector: async () => (await import('./detect')).detect,
  analyses: async () => [(await import('../loop/errors-in')).troublesAnalysis],
};
