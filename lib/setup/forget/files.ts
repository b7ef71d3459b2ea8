// The plain files that hold something about a forgotten session or project.
import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allRecords, homeRecord, LEDGER_NAME, type RecordFolders } from '@/lib/core/record/record';
import { SEEN_FILE } from '@/lib/history/sessions/seen';
import { firingsFile } from '@/lib/lessons/fire/fire';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { deleted, editLines, type FileChange, filesIn, type Line } from './edit-lines';
import type { Scope } from './scope';
import { taskFiles, tracesInDataFolder, withoutFirings } from './traces';

export function ledgersOf(record: RecordFolders): string[] {
  return filesIn(record.signals, (name) => LEDGER_NAME.test(name));
}

/** The verdict stays, for the scores. The owner's version of the text goes with the proposal that it was made from. */
function withoutDrafts(file: string, proposals: ReadonlySet<string>): FileChange[] {
  return editLines(file, (line) => {
    const { title, draft, ...rest } = line;
    return proposals.has(String(line.proposal)) && (title ?? draft) !== undefined ? rest : line;
  });
}

export function changedFiles(pantry: Pantry, scope: Scope, deletedProposals: ReadonlySet<string>): FileChange[] {
  const { project, sessions } = scope;
  const { ownIds } = identityOf(pantry);

  const inRecord = (record: RecordFolders) => {
    const isForgotten = (line: Line) =>
      sessions.has(String(line.session)) ||
      (project !== null && (record.project ?? line.project) === project && ownIds.includes(String(line.owner)));
    return [
      ...ledgersOf(record).flatMap((file) => editLines(file, (line) => (isForgotten(line) ? null : line))),
      ...withoutFirings(firingsFile(record), isForgotten),
      ...withoutDrafts(path.join(record.signals, OUTCOME_LOG), deletedProposals),
    ];
  };

  const changes = [
    ...allRecords(pantry).flatMap(inRecord),
    ...taskFiles(pantry, scope),
    ...withoutDrafts(path.join(pantry.home, OUTCOME_LOG), deletedProposals),
    ...editLines(path.join(pantry.home, SEEN_FILE), (line) => (sessions.has(String(line.id)) ? null : line)),
    ...tracesInDataFolder(pantry, scope, deletedProposals),
  ];
  const ownRecord = project === null ? null : path.dirname(homeRecord(pantry, project).signals);
  if (ownRecord === null || !statIfExists(ownRecord)) return changes;
  // It goes last, since it is what leads a second run to the checkouts.
  return [...changes.filter((change) => !isInside(ownRecord, change.path)), deleted(ownRecord)];
}
