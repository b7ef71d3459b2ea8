import type { Detector } from '../detector';
import { detectExplanations } from './explanations';
import { detectStaleDocs } from './stale-docs';

export const detect: Detector = async (history) => [
  ...(await detectStaleDocs(history)),
  ...(await detectExplanations(history)),
];
