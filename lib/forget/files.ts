// The plain files that hold something about a forgotten session or project.
import path from 'node:path';
import { safeName } from '../files/names';
import { listFolder, statIfExists } from '../files/text';
import { projectHooksFolder } from '../hooks/folders';
import { identityOf } from '../pantry/identity';
import type { Pantry } from '../pantry/pantry';
import { allRecords, homeRecord, LEDGER_NAME, type RecordFolders } from '../record/record';
import { SEEN_FILE } from '../sessions/seen';
import { sessionInName } from '../tasks/plan-file';
import { editLines, type FileChange } from './edit-lines';
import type { Scope } from './scope';

const OUTCOME_LOG = 'outcomes.jsonl';

const deleted = (file: string): FileChange => ({ path: file, content: null });

function filesIn(folder: string, matches: (name: string) => boolean): string[] {
  return listFolder(folder)
    .filter(matches)
    .map((name) => path.join(folder, name));
}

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
  const names = new Set([...sessions].map(safeName));

  const inRecord = (record: RecordFolders) => {
    const isForgotten = (line: Record<string, unknown>) =>
      sessions.has(String(line.session)) ||
      (project !== null && (record.project ?? line.project) === project && ownIds.includes(String(line.owner)));
    return [
      ...ledgersOf(record).flatMap((file) => editLines(file, (line) => (isForgotten(line) ? null : line))),
      ...filesIn(record.plans, (name) => names.has(sessionInName(name) ?? '')).map(deleted),
      ...withoutDrafts(path.join(record.signals, OUTCOME_LOG), deletedProposals),
    ];
  };

  const ownFolders =
    project === null
      ? []
      : [path.dirname(homeRecord(pantry, project).signals), projectHooksFolder(pantry.home, project)];
  return [
    ...allRecords(pantry)
      .filter((record) => project === null || record.inRepository || record.project !== project)
      .flatMap(inRecord),
    ...withoutDrafts(path.join(pantry.home, OUTCOME_LOG), deletedProposals),
    ...editLines(path.join(pantry.home, SEEN_FILE), (line) => (sessions.has(String(line.id)) ? null : line)),
    // A damaged index that was set aside cannot be edited, and still holds the text.
    ...filesIn(pantry.home, (name) => name.startsWith('index.db.corrupt-')).map(deleted),
    ...ownFolders.filter((folder) => statIfExists(folder)).map(deleted),
  ];
}
