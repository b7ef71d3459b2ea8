import { guardDemo } from '@/lib/base/demo-guard';
import { PantryError } from '@/lib/base/errors';
import { setJsonValue } from '@/lib/base/files/edit-json';
import { expandHome, isInside } from '@/lib/base/files/names';
import { withLock } from '../pantry/locks';
import { homePath, type Pantry } from '../pantry/pantry';
import { configFile, loadConfig } from './config';

export type ProjectMark = 'excluded' | 'private';

/** Marks a project as excluded or private in the owner's config, or takes that back. Comments there are kept. */
export function setProjectMark(pantry: Pantry, project: string, mark: ProjectMark, isOn: boolean): void {
  guardDemo(pantry.env, { touch: project });
  const file = configFile(homePath(pantry));
  withLock(pantry, 'config', () => {
    const entries = Object.entries(loadConfig(pantry.home).projects);
    const folderOf = (written: string) => expandHome(written, pantry.userHome);
    const spellings = entries.map(([written]) => written).filter((written) => folderOf(written) === project);
    const above = entries.find(
      ([written, marks]) => marks[mark] && !spellings.includes(written) && isInside(folderOf(written), project),
    );
    if (above && !isOn) {
      throw new PantryError(
        'refused',
        `It is ${mark} because ${above[0]} is. Change that entry first, here or in ${file}.`,
      );
    }
    for (const written of spellings.length > 0 ? spellings : [project]) {
      setJsonValue(file, ['projects', written, mark], isOn);
    }
  });
}
