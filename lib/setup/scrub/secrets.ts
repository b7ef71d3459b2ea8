import path from 'node:path';
import type { Problem } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import { locateProject } from '@/lib/core/projects/locate';
import { allRecords } from '@/lib/core/record/record';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { applyChange } from '../forget/edit-lines';
import { attempting, logsOf, projectsWithText, scrubLogs } from './denied';
import { cleanedTaskFiles } from './task-files';

/** Holds logs and task plans to today's rules for secrets. Lessons may be written by hand, and are left as they are. */
export function scrubSecretsInFiles(pantry: Pantry): Problem[] {
  const attempt = attempting(pantry, 'stored passwords were not masked');
  const cleaner = { prose: redactSecrets, check: redactSecrets };
  return [
    ...attempt(pantry.home, () => scrubLogs(pantry, [path.join(pantry.home, OUTCOME_LOG)], redactSecrets)),
    ...allRecords(pantry).flatMap((record) =>
      attempt(record.signals, () => scrubLogs(pantry, logsOf(record), redactSecrets)),
    ),
    ...projectsWithText(pantry).flatMap((project) =>
      attempt(project, () => cleanedTaskFiles(pantry, locateProject(project), cleaner).forEach(applyChange)),
    ),
  ];
}
