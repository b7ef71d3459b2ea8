import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { listFolder } from '@/lib/base/files/text';
import { markedFolder } from '@/lib/core/config/marked-folders';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { holdsClone } from './repositories';

/** As in `~/clients/<client>/<repository>`. */
const LEVELS = 2;

function clonesUnder(folder: string, levels: number): string[] {
  if (holdsClone(folder)) return [folder];
  const names = levels > 0 ? orElse([], () => listFolder(folder)) : [];
  return names
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => clonesUnder(path.join(folder, name), levels - 1));
}

/** The repositories that an excluded or private folder holds, whether or not a session has run there. */
export function markedClones({ config, userHome }: Pantry): string[] {
  return Object.entries(config.projects).flatMap(([written, marks]) => {
    const { top, covers } = markedFolder(written, userHome);
    // On macOS, a look through the whole home would set off permission dialogs.
    const isSearched = (marks.excluded || marks.private) && top !== null && top !== userHome;
    return isSearched ? clonesUnder(top, LEVELS).filter(covers) : [];
  });
}
