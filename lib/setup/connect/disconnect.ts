import { PantryError } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { withLock, withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { connectionFile, locateWorkplace, readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { keepReadingCheckouts, recordedProjects } from '@/lib/core/record/record';
import type { Harness } from '@/lib/harness/harness';
import { cardRemovals } from './cards';
import { applyChanges, type Change, planChanges } from './changes';
import { excludedFiles, type ProjectFile, tidySkill } from './project-files';
import { siteOf } from './site';

export interface DisconnectionPlan {
  project: string;
  changes: Change[];
  /** The projects for whose sake user-wide entries stay. */
  keptFor: string[];
}

/** A connection that cannot be read may be to any harness. */
function harnessesOf({ harnesses }: Pantry, location: Location): readonly Harness[] {
  try {
    const connection = readConnection(location);
    return harnesses.filter(({ id }) => connection?.harnesses.includes(id));
  } catch (error) {
    if (error instanceof PantryError && error.code === 'invalid') return harnesses;
    throw error;
  }
}

function otherConnections(pantry: Pantry, { project }: Location) {
  return recordedProjects(pantry)
    .filter((other) => other !== project && statIfExists(other))
    .map(locateWorkplace)
    .filter((other) => other.project !== project)
    .map((other) => ({ project: other.project, harnesses: harnessesOf(pantry, other) }));
}

/** What `uninstall` would do. It writes nothing. */
export async function planDisconnection(pantry: Pantry, location: Location): Promise<DisconnectionPlan> {
  const { project, gitDir } = location;
  if (!statIfExists(connectionFile(location))) return { project, changes: [], keptFor: [] };
  const site = siteOf(pantry, location);
  const others = otherConnections(pantry, location);
  const keptFor = new Set<string>();
  const files: ProjectFile[] = [];
  for (const harness of harnessesOf(pantry, location)) {
    const connector = await harness.connector?.();
    const sharing = others.filter(({ harnesses }) => harnesses.includes(harness));
    const current = connector?.registrations(site) ?? [];
    if (current.some(({ userWide }) => userWide)) for (const other of sharing) keptFor.add(other.project);
    const all = [...current, ...(connector?.formerRegistrations?.(site) ?? [])].reverse();
    files.push(...all.filter(({ userWide }) => !userWide || sharing.length === 0));
    files.push(...tidySkill(site.project, harness));
  }
  files.push(...cardRemovals(pantry, site.project, harnessesOf(pantry, location)));
  if (gitDir) files.push(excludedFiles(gitDir, site.project, []));
  files.push({ file: connectionFile(location), holds: 'this project opts in', add: (text) => text, remove: () => '' });
  const steps = files.map((file) => ({ ...file, direction: 'remove' as const }));
  return { project, changes: planChanges(pantry, steps), keptFor: [...keptFor] };
}

/** Takes the product's entries out of the settings. The record stays where it is, and is still read there. */
export function disconnect(pantry: Pantry, location: Location): Promise<DisconnectionPlan> {
  return withLongLock(pantry, 'harvest', async () => {
    const plan = await planDisconnection(pantry, location);
    withLock(pantry, 'record', () => {
      keepReadingCheckouts(pantry, location.project);
      applyChanges(pantry, plan.changes);
    });
    return plan;
  });
}
