import type { DetectedKind } from '../detector';

export const craft: DetectedKind = {
  id: 'craft',
  order: 4,
  notices: 'How you direct images and diagrams',
  proposes: 'An addition to FIGURES.md',
  logsAtOnce: true,
  guidance: [
    'State the rule so that a finished figure can be checked against it.',
    'Leave existing figures as they are.',
  ],
  silenceCauses: ['You may not have worked on images or diagrams lately.'],
  detector: async () => (await import('./detect')).detect,
};
