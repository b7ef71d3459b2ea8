// Git ignores no file that it tracks, whether the owner once shared the record or a teammate does.
import fs from 'node:fs';
import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { PRIVATE_FILE } from '@/lib/base/files/private';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import { loadProjectSettings } from '../config/project-settings';
import type { Pantry } from '../pantry/pantry';
import { projectHooksFolder } from '../projects/hook-folders';
import type { Location } from '../projects/locate';
import { isRecordFile } from './file-names';

const answers = new Map<string, { stamp: string; isTracked: boolean }>();

/** Every write to a private record asks, and hooks too. So a "no" is noted, with the stamp of git's index. */
export function isRecordTracked({ config, env, home }: Pantry, { project, gitDir }: Location): boolean {
  const index = gitDir && statIfExists(path.join(gitDir, 'index'));
  if (!index) return false;
  const { record } = loadProjectSettings(config, project);
  const stamp = JSON.stringify([stampOf(index), record.signals, record.plans]);
  const known = answers.get(project);
  if (known?.stamp === stamp) return known.isTracked;
  const note = path.join(projectHooksFolder(home, project), 'untracked-at');
  if (orElse(null, () => fs.readFileSync(note, 'utf8')) === stamp) return false;

  const listing = ['--literal-pathspecs', 'ls-files', '-z', '--', record.signals, record.plans];
  const files = gitSync({ cwd: project, env }, listing);
  const isTracked = (files ?? '')
    .split('\0')
    .some((file) => !file.endsWith('.gitattributes') && isRecordFile(file, record));
  answers.set(project, { stamp, isTracked });
  try {
    if (files !== null && !isTracked) fs.writeFileSync(note, stamp, { mode: PRIVATE_FILE });
  } catch {
    // No hook has run in this project, or a sandbox forbids it. The next process asks git again.
  }
  return isTracked;
}
