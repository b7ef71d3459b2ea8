import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { setJsonValue } from '@/lib/base/files/edit-json';
import { configFile, loadConfig, markedBy } from '../config/config';
import { markedFolder, whyNoFolder } from '../config/marked-folders';
import { withLock } from './locks';
import { homePath, type Pantry } from './pantry';

export type ProjectMark = 'excluded' | 'private';

/** Marks a project as excluded or private in the owner's config, or takes that back. Comments there are kept. */
export function setProjectMark(pantry: Pantry, project: string, mark: ProjectMark, isOn: boolean): void {
  guardDemo(pantry.env, { touch: project });
  const file = configFile(homePath(pantry));
  withLock(pantry, 'config', () => {
    const config = loadConfig(pantry.home);
    const spellings = Object.keys(config.projects).filter(
      (written) => written === project || markedFolder(written, pantry.userHome).path === project,
    );
    const others = Object.entries(config.projects).filter(([written]) => !spellings.includes(written));
    const above = markedBy({ ...pantry, config: { ...config, projects: Object.fromEntries(others) } }, project, mark);
    if (above && !isOn) {
      throw new PantryError(
        'refused',
        `It is ${mark} because ${above} is. Change that entry first, here or in ${file}.`,
      );
    }
    const unusable = whyNoFolder(project);
    if (unusable) throw new PantryError('refused', `"${project}" cannot be marked: it ${unusable}.`);
    for (const written of spellings.length > 0 ? spellings : [project]) {
      setJsonValue(file, ['projects', written, mark], isOn);
    }
  });
}
