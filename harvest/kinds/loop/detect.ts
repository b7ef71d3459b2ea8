import type { Detector } from '../detector';
import { detectCorrections } from './corrections';
import { detectDenials } from './denials';
import { detectRepeatedErrors } from './errors';
import { detectFinishLineTrouble } from './finish-line';
import { detectReruns } from './reruns';

const DETECTORS: Detector[] = [
  detectCorrections,
  detectRepeatedErrors,
  detectDenials,
  detectReruns,
  detectFinishLineTrouble,
];

export const detect: Detector = async (history) =>
  (await Promise.all(DETECTORS.map((detector) => detector(history)))).flat();
