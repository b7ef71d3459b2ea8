// Applies a changed deny list to the files that hold typed text. Promotion does the proposals.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { redactJournals } from '@/lib/apply/journal';
import { unique } from '@/lib/base/collections';
import { messageOf, type Problem } from '@/lib/base/errors';
import { mapTexts } from '@/lib/base/files/map-texts';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { allRecords, type RecordFolders, recordedProjects } from '@/lib/core/record/record';
import { allSessions } from '@/lib/history/sessions/all';
import { firingsFile } from '@/lib/lessons/fire/fire';
import { snapshotFiles } from '@/lib/lessons/fire/snapshot';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import { pendingPacketFile } from '@/lib/signals/refined/log';
import { applyChange, editLines, type Line } from '../forget/edit-lines';
import { ledgersOf } from '../forget/files';
import { scrubHomeLogs } from './home-logs';
import { scrubLessons } from './lesson-files';
import { scrubRuns } from './run-files';
import { cleanedTaskFiles } from './task-files';

/** A signal's words, those that the owner gave with a verdict, a skill's name, and what made a lesson fire. */
const TEXT_KEYS = ['pattern', 'title', 'draft', 'reason', 'skill', 'trigger'];

/** A teammate's lines are theirs to change. */
export function scrubLogs(
  pantry: Pantry,
  files: readonly string[],
  redact = (text: string) => redactDenied(pantry, text),
): void {
  const { ownIds } = identityOf(pantry);
  // Scores count the stock reasons by name.
  const isTyped = (text: string, key: string) => TEXT_KEYS.includes(key) && !Object.hasOwn(REJECTION_REASONS, text);
  const scrubbed = (line: Line) => {
    const clean = mapTexts(line, (text, key) => (isTyped(text, key) ? redact(text) : text));
    return ownIds.includes(String(line.owner)) && !isDeepStrictEqual(clean, line) ? clean : line;
  };
  for (const file of files) editLines(file, scrubbed).forEach(applyChange);
}

function scrubProject(pantry: Pantry, project: string): void {
  const location = locateProject(project);
  const clean = (text: string) => redactDenied(pantry, text);
  cleanedTaskFiles(pantry, location, { prose: clean, check: clean }).forEach(applyChange);
  for (const checkout of [location.project, ...worktreesOf(location)]) {
    scrubLessons(checkout, clean);
    for (const file of snapshotFiles(pantry, { ...location, checkout })) fs.rmSync(file, { force: true });
  }
  scrubRuns(pantry, project, { prose: clean, check: clean }, () => true);
}

/** Trouble in one place is reported, and the others are still done. */
export function attempting(pantry: Pantry, what: string): (place: string, scrub: () => void) => Problem[] {
  return (place, scrub) => {
    try {
      withLock(pantry, 'record', scrub);
      return [];
    } catch (error) {
      return [{ path: place, reason: `${what}: ${messageOf(error)}` }];
    }
  };
}

/** A sandbox can leave a plan or a lesson in a project that has no record. */
export function projectsWithText(pantry: Pantry): string[] {
  const indexed = allSessions(openIndex(pantry)).flatMap(({ project }) => project ?? []);
  return unique([...recordedProjects(pantry), ...indexed]).filter((project) => path.isAbsolute(project));
}

export function logsOf(record: RecordFolders): string[] {
  return [...ledgersOf(record), firingsFile(record), path.join(record.signals, OUTCOME_LOG)];
}

export function scrubFiles(pantry: Pantry): Problem[] {
  const attempt = attempting(pantry, 'the deny list was not applied');
  return [
    ...attempt(pantry.home, () => {
      scrubLogs(pantry, [path.join(pantry.home, OUTCOME_LOG)]);
      scrubHomeLogs(pantry, (text) => redactDenied(pantry, text));
      // A packet that waits was redacted under the old list, and is made again.
      fs.rmSync(pendingPacketFile(pantry), { force: true });
      redactJournals(pantry, (line) => redactDenied(pantry, line));
      fs.rmSync(path.join(pantry.home, 'pushed.json'), { force: true });
    }),
    ...attempt(pantry.userHome, () => scrubLessons(pantry.userHome, (text) => redactDenied(pantry, text))),
    ...allRecords(pantry).flatMap((record) => attempt(record.signals, () => scrubLogs(pantry, logsOf(record)))),
    ...projectsWithText(pantry).flatMap((project) => attempt(project, () => scrubProject(pantry, project))),
  ];
}
