import type { DetectedKind } from '../detector';

export const content: DetectedKind = {
  id: 'content',
  order: 3,
  notices: 'Work that would make a note, or that leaves a doc stale',
  proposes: 'A new note, or an update to the named one',
  logsAtOnce: true,
  guidance: [
    'Check every claim against the code as it is today.',
    'Update the existing page in place of adding a second one on the same subject.',
  ],
  silenceCauses: [
    'No doc in these projects may point at the code that changed.',
    'You may not have explained anything at length lately.',
  ],
  detector: async () => (await import('./detect')).detect,
  analyses: async () => [(await import('./explanations-in')).explanationsAnalysis],
};
