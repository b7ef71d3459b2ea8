import type { DetectedKind } from '../detector';

export const loop: DetectedKind = {
  id: 'loop',
  order: 2,
  notices: 'Friction: a rule re-explained, a denial, a check rerun unchanged, the same error again',
  proposes: 'A rule, a triggered lesson, a permission rule or an edit of your instructions',
  logsAtOnce: true,
  guidance: [
    'Find the cause first. If a lint rule, test or hook can hold this, prefer it to a sentence.',
    'Keep any always-loaded rule to a line or two, and say why it holds.',
  ],
  silenceCauses: [
    'The agent may have stopped repeating its mistakes.',
    'A harness may have changed how it records failures and denials.',
  ],
  detector: async () => (await import('./detect')).detect,
  analyses: async () => [(await import('./errors-in')).troublesAnalysis, (await import('./reruns-in')).rerunsAnalysis],
};
