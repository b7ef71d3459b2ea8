import { expandHome } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Harness } from '@/lib/harness/harness';
import type { Store } from '@/lib/harness/store';

export interface Root {
  harness: Harness;
  store: Store;
  path: string;
  /** Named in the config, rather than the harness's own. */
  extra: boolean;
}

/** Every folder that may hold a store, whether or not it exists. */
export async function listRoots(pantry: Pantry): Promise<Root[]> {
  const ofHarnesses = pantry.harnesses.map(async (harness) => {
    const store = await harness.store();
    const resolve = (root: string) => expandHome(root, pantry.userHome);
    const own = store.roots(pantry).map(resolve);
    const extra = (pantry.config.roots[harness.id] ?? []).map(resolve);
    return [...new Set([...own, ...extra])].map((path) => ({ harness, store, path, extra: !own.includes(path) }));
  });
  return (await Promise.all(ofHarnesses)).flat();
}
