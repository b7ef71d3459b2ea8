import type { Detector } from '@/harvest/detector';
import { typedPatterns } from '@/harvest/grouping/patterns';
import { draftRoutine } from './draft';

export const detect: Detector = (history) =>
  typedPatterns(history, 'routine', (group, mentions, project) => draftRoutine(history, group, mentions, project));
