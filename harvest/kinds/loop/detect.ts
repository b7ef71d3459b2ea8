import type { Detector } from '@/harvest/detector';
import { detectCorrections } from './corrections';
import { detectRepeatedErrors } from './errors';

const DETECTORS: Detector[] = [detectCorrections, detectRepeatedErrors];

export const detect: Detector = async (history) =>
  (await Promise.all(DETECTORS.map((detector) => detector(history)))).flat();
