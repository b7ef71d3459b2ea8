import type { DetectedKind } from '../detector';

export const content: DetectedKind = {
  id: 'content',
  order: 3,
  notices: 'A doc that names a file by a path that has moved',
  proposes: 'An edit of the false line',
  logsAtOnce: true,
  guidance: [
    'Check every claim against the code as it is today.',
    'Update the existing page in place of adding a second one on the same subject.',
  ],
  silenceCauses: ['No doc in these projects may name a file that has moved.'],
  detector: async () => (await import('./detect')).detect,
};
