import type { Detector } from '../detector';
import { detectMovedPaths } from '../moved-paths';
import { instructionFiles } from '../statements';
import { detectCorrections } from './corrections';
import { detectDenials } from './denials';
import { detectRepeatedErrors } from './errors';
import { detectFinishLineTrouble } from './finish-line';
import { detectMissingSkills } from './missing-skills';
import { withPermission } from './permissions';
import { detectReruns } from './reruns';
import { detectUnusedSkills } from './unused-skills';
import { detectWrongCommands } from './wrong-commands';

const DETECTORS: Detector[] = [
  async (history) => (await detectCorrections(history)).map((pattern) => withPermission(history, pattern)),
  detectRepeatedErrors,
  detectDenials,
  detectReruns,
  detectMissingSkills,
  detectUnusedSkills,
  (history) => detectMovedPaths(history, (project) => instructionFiles(history.pantry, project)),
  detectWrongCommands,
  detectFinishLineTrouble,
];

export const detect: Detector = async (history) =>
  (await Promise.all(DETECTORS.map((detector) => detector(history)))).flat();
