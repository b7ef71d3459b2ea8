// Git ignores no file that it tracks, whether the owner once shared the record or a teammate does.
import path from 'node:path';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import { loadProjectSettings } from '../config/project-settings';
import type { Pantry } from '../pantry/pantry';
import type { Location } from '../projects/locate';
import { isRecordFile } from './file-names';

/** By the stamp of git's index, since every write to a private record asks. */
const answers = new Map<string, { stamp: string; isTracked: boolean }>();

export function isRecordTracked({ config, env }: Pantry, { project, gitDir }: Location): boolean {
  const index = gitDir && statIfExists(path.join(gitDir, 'index'));
  if (!index) return false;
  const stamp = stampOf(index);
  const known = answers.get(project);
  if (known?.stamp === stamp) return known.isTracked;
  const { record } = loadProjectSettings(config, project);
  const files = gitSync({ cwd: project, env }, [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    '--',
    record.signals,
    record.plans,
  ]);
  const isTracked = (files ?? '')
    .split('\0')
    .some((file) => !file.endsWith('.gitattributes') && isRecordFile(file, record));
  answers.set(project, { stamp, isTracked });
  return isTracked;
}
