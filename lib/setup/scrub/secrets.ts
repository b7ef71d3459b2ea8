import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { redactJournals } from '@/lib/apply/journal';
import type { Problem } from '@/lib/base/errors';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import { locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { allRecords } from '@/lib/core/record/record';
import { mapWords } from '@/lib/runs/state/run';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { applyChange } from '../forget/edit-lines';
import { attempting, logsOf, projectsWithText, scrubLogs } from './denied';
import { scrubHomeLogs } from './home-logs';
import { scrubLessons } from './lesson-files';
import { scrubRuns } from './run-files';
import { cleanedTaskFiles } from './task-files';

/** The product gives a format version to the lessons that it writes. The others are the owner's own text. */
const isGenerated = (lesson: string) => /^v:/m.test(splitFrontMatter(lesson).yaml);

function scrubHome(pantry: Pantry): void {
  scrubLogs(pantry, [path.join(pantry.home, OUTCOME_LOG)], redactSecrets);
  scrubHomeLogs(pantry, redactSecrets);
  // A line that the edit took out of the owner's file is nowhere else, and an undo needs it whole.
  redactJournals(pantry, (line, { after }) => (after?.includes(line) ? redactSecrets(line) : line));
}

function scrubProject(pantry: Pantry, project: string): void {
  const location = locateProject(project);
  cleanedTaskFiles(pantry, location, { prose: redactSecrets, check: redactSecrets }).forEach(applyChange);
  for (const checkout of [location.project, ...worktreesOf(location)])
    scrubLessons(checkout, redactSecrets, isGenerated);
  // The backlog's checks may be the owner's own text, and have to keep working.
  const cleaner = { prose: redactSecrets, check: (command: string) => command };
  scrubRuns(pantry, project, cleaner, (run) => !isDeepStrictEqual(mapWords(run, redactSecrets), run));
}

/** Holds logs, task plans, lessons, runs and undo data to today's rules for secrets. */
export function scrubSecretsInFiles(pantry: Pantry): Problem[] {
  const attempt = attempting(pantry, 'stored passwords were not masked');
  return [
    ...attempt(pantry.home, () => scrubHome(pantry)),
    ...attempt(pantry.userHome, () => scrubLessons(pantry.userHome, redactSecrets, isGenerated)),
    ...allRecords(pantry).flatMap((record) =>
      attempt(record.signals, () => scrubLogs(pantry, logsOf(record), redactSecrets)),
    ),
    ...projectsWithText(pantry).flatMap((project) => attempt(project, () => scrubProject(pantry, project))),
  ];
}
