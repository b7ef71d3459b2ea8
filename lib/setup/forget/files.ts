// The plain files that hold something about a forgotten session or project.

import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { realPath } from '@/lib/core/projects/locate';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { allRecords, homeRecord, type RecordFolders } from '@/lib/core/record/record';
import { SEEN_FILE } from '@/lib/history/sessions/seen';
import { firingsFile } from '@/lib/lessons/fire/fire';
import { withheldFile } from '@/lib/signals/ledger/withheld';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { refinedFile } from '@/lib/signals/refined/log';
import { deleted, editLines, type FileChange, filesIn, type Line } from './edit-lines';
import type { ProposalChange } from './proposals';
import { runFiles } from './runs';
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

/** A plan leaves a copy in the repository when its record is set aside, or is written elsewhere after `uninstall`. */
function olderCopies({ plans, inWorktree }: RecordFolders, proposals: readonly ProposalChange[]): FileChange[] {
  return (inWorktree ? [] : proposals).flatMap(({ before: { id, file } }) => {
    const copy = path.join(plans, 'proposed', `${id}.md`);
    return statIfExists(copy) && realPath(copy) !== realPath(file) ? deleted(copy) : [];
  });
}

export function changedFiles(pantry: Pantry, scope: Scope, proposals: readonly ProposalChange[]): FileChange[] {
  const { whole, sessions } = scope;
  const deletedProposals = new Set(proposals.flatMap(({ before, after }) => (after ? [] : before.id)));
  const isWithheld = (line: Line) =>
    sessions.has(String(line.session)) || proposals.some(({ before }) => before.id === line.proposal);
  const isRefinedFrom = (line: Line) => [line.session, line.sessions].flat().some((id) => sessions.has(String(id)));
  const { ownIds } = identityOf(pantry);

  const inRecord = (record: RecordFolders) => {
    const isForgotten = (line: Line) =>
      sessions.has(String(line.session)) ||
      (whole.has(String(record.project ?? line.project)) && ownIds.includes(String(line.owner)));
    return [
      ...ledgersOf(record).flatMap((file) => editLines(file, (line) => (isForgotten(line) ? null : line))),
      ...olderCopies(record, proposals),
      ...withoutFirings(firingsFile(record), isForgotten),
      ...withoutDrafts(path.join(record.signals, OUTCOME_LOG), deletedProposals),
    ];
  };

  const changes = [
    ...allRecords(pantry).flatMap(inRecord),
    ...taskFiles(pantry, scope),
    ...withoutDrafts(path.join(pantry.home, OUTCOME_LOG), deletedProposals),
    ...editLines(path.join(pantry.home, SEEN_FILE), (line) => (sessions.has(String(line.id)) ? null : line)),
    ...editLines(withheldFile(pantry), (line) => (isWithheld(line) ? null : line)),
    ...editLines(refinedFile(pantry), (line) => (isRefinedFrom(line) ? null : line)),
    ...runFiles(pantry, scope, proposals),
    ...tracesInDataFolder(pantry, scope, deletedProposals),
  ];
  const ownRecords = [...whole]
    .map((project) => path.dirname(homeRecord(pantry, project).signals))
    .filter((folder) => statIfExists(folder));
  // They go last, since they are what leads a second run to the checkouts.
  const elsewhere = changes.filter((change) => !ownRecords.some((folder) => isInside(folder, change.path)));
  return [...elsewhere, ...ownRecords.map(deleted)];
}
