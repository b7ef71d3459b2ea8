// Short values that change when something does, so that a harvest can skip work whose inputs are as they were.
import path from 'node:path';
import type { Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { listFolder } from '@/lib/base/files/text';
import { utcDate } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { RELEASE } from '@/lib/core/pantry/release';
import { clonesOf } from '@/lib/core/projects/clones';
import { stampFile } from '@/lib/core/record/changed-files';
import { allRecords, type RecordFolders } from '@/lib/core/record/record';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { skillFiles } from '@/lib/core/skills/catalog';
import { type Fingerprints, privacyFingerprint } from '@/lib/history/last-harvest';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { refinedFile } from '@/lib/signals/refined/log';
import type { Totals } from './totals';

/** The stamps of the files that exist. Trouble with one is reported by whatever reads it. */
function stampsOf(listFiles: () => string[]): string[] {
  try {
    return listFiles().flatMap((file) => {
      const stamp = stampFile(file);
      return stamp ? file + stamp : [];
    });
  } catch {
    return ['unreadable'];
  }
}

function verdictAndPlanFiles({ signals, plans }: RecordFolders): string[] {
  const proposed = path.join(plans, 'proposed');
  return [path.join(signals, OUTCOME_LOG), ...listFolder(proposed).map((name) => path.join(proposed, name))];
}

export function fingerprintsOf(pantry: Pantry, totals: Totals, problems: readonly Problem[]): Fingerprints {
  const { config } = pantry;
  const records = allRecords(pantry);
  const scopes = new Set(records.map(({ project }) => project));
  const existing = [...scopes].flatMap((project) =>
    stampsOf(() => [...skillFiles(pantry, project), ...ruleFiles(pantry, project)]),
  );
  const decided = records.flatMap((record) => stampsOf(() => verdictAndPlanFiles(record)));
  const log = stampsOf(() => [path.join(pantry.home, OUTCOME_LOG), refinedFile(pantry)]);
  const { lastEvent, lastSave, ...counts } = totals;
  const of = (...inputs: unknown[]) => stableId(RELEASE, JSON.stringify(inputs));
  return {
    privacy: privacyFingerprint(pantry),
    // The date stands in for what is too costly to watch, such as a project's docs.
    drafts: of(utcDate(pantry.now()), config, existing, log, clonesOf(pantry).aliases()),
    evidence: of(counts, decided, problems),
    activity: of(lastEvent, lastSave),
  };
}
