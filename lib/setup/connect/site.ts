import fs from 'node:fs';
import { PantryError } from '@/lib/base/errors';
import { gitSync } from '@/lib/base/git/sync';
import { isOnPath } from '@/lib/base/on-path';
import { launcherIn } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, realTarget } from '@/lib/core/projects/locate';
import type { Site } from '@/lib/harness/connector';
import { type Harness, hasHooks } from '@/lib/harness/harness';

export function siteOf({ env, userHome, home, packageRoot }: Pantry, { project, checkout, gitDir }: Location): Site {
  // A bare repository has no main checkout.
  const folder = project === gitDir ? checkout : project;
  const isTracked = (file: string) =>
    gitDir !== null && gitSync({ cwd: folder, env }, ['ls-files', '--error-unmatch', '--', realTarget(file)]) !== null;
  return { env, userHome, packageRoot, project: folder, launcher: launcherIn(home), isTracked };
}

export function requireHarnesses({ harnesses }: Pantry, ids: readonly string[]): Harness[] {
  return ids.map((id) => {
    const harness = harnesses.find((known) => known.id === id.toLowerCase());
    if (harness) return harness;
    const known = harnesses.map((one) => one.id).join(', ');
    throw new PantryError('usage', `There is no harness "${id}". The harnesses are ${known}.`);
  });
}

async function hasBeenUsed(harness: Harness, site: Site): Promise<boolean> {
  if (hasHooks(harness)) return (await harness.connector()).traces(site).some((trace) => fs.existsSync(trace));
  // An editor's folder is there whether or not its agent was ever used.
  const store = await harness.store();
  return store.roots(site).some((root) => store.discover(root).sources.length > 0);
}

async function isInstalled(harness: Harness, site: Site): Promise<boolean> {
  return hasHooks(harness) && isOnPath(site, (await harness.connector()).program);
}

/** The harnesses that have been used here. If none has, those that are installed. */
export async function harnessesInUse({ harnesses }: Pantry, site: Site): Promise<Harness[]> {
  for (const isFound of [hasBeenUsed, isInstalled]) {
    const found = await Promise.all(harnesses.map((harness) => isFound(harness, site)));
    if (found.includes(true)) return harnesses.filter((_, place) => found[place]);
  }
  return [];
}
