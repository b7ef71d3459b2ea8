import type { Detector } from '@/harvest/detector';
import { detectRepeatedErrors } from './errors';

const DETECTORS: Detector[] = [detectRepeatedErrors];

export const detect: Detector = async (history) =>
  (await Promise.all(DETECTORS.map((detector) => detector(history)))).flat();
