import { stableId } from '@/lib/files/ids';
import type { Pantry } from '@/lib/pantry/pantry';
import { utcDate } from '@/lib/pantry/time';
import type { Board } from '@/lib/proposals/board';
import { stampFile } from '@/lib/record/changed-files';
import { ruleFiles, skillFiles } from '@/lib/skills/catalog';
import { version } from '../package.json';
import { readTotals } from './totals';

export function privacyFingerprint({ config }: Pantry): string {
  return stableId(version, JSON.stringify([config.deny, config.projects]));
}

function stampOrError(file: string): string {
  try {
    return stampFile(file);
  } catch {
    return 'unreadable';
  }
}

/** Changes with anything that could change what detection finds. The date covers the rest, such as edited docs. */
export function detectionFingerprint(pantry: Pantry, { kinds, proposals }: Board): string {
  const scopes = new Set([null, ...proposals.map(({ project }) => project).sort()]);
  const existing = [...scopes].flatMap((project) => [...skillFiles(pantry, project), ...ruleFiles(pantry, project)]);
  const inputs = [
    version,
    utcDate(pantry.now()),
    pantry.config,
    readTotals(pantry),
    kinds.map(({ tuning }) => tuning),
    proposals.map(({ id, revision }) => id + revision).sort(),
    existing.map((file) => file + stampOrError(file)),
  ];
  return stableId(JSON.stringify(inputs));
}
