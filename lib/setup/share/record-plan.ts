// Where `init` puts the record, and what git would then see of it.

import fs from 'node:fs';
import path from 'node:path';
import { uniqueBy } from '@/lib/base/collections';
import { listFolder, readText } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Connection } from '@/lib/core/projects/connection';
import { type Location, worktreesOf } from '@/lib/core/projects/locate';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import { LEDGER_NAME, PROPOSAL_NAME } from '@/lib/core/record/file-names';
import { copyRecordFile, moveRecordFile, planMove, type RecordMove } from '@/lib/core/record/move';
import { asideOf, homeRecord, type RecordFolders, usualRecord } from '@/lib/core/record/record';
import { parsePlan } from '@/lib/signals/proposals/plan-format';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import { sessionInName } from '@/lib/tasks/contract/plan-file';
import { applyChange, type FileChange, filesIn } from '../forget/edit-lines';
import { cleanedTaskFiles, masking } from '../scrub/task-files';
import { type LedgerMove, ledgerMoves, moveLines, quotedLineMoves } from './ledger-moves';

export interface RecordPlan {
  /** The records that git is about to see for the first time, one for each checkout. */
  opened: RecordFolders[];
  /** Done before git may see the record: task plans are masked, and lines that no proposal quotes leave. */
  masked: FileChange[];
  withdrawn: LedgerMove[];
  /** Tracked task plans go on in a copy. */
  copies: RecordMove[];
  files: RecordMove[];
  lines: LedgerMove[];
}

export interface RecordChoice {
  location: Location;
  usual: RecordFolders;
  connection: Connection;
  earlier: Connection | null;
  /** Empty until the first run has made an identity. */
  ownIds: readonly string[];
}

const isLedger = ({ from }: RecordMove) => LEDGER_NAME.test(path.basename(from));

function evidenceIn({ plans, project }: RecordFolders): Evidence[] {
  return filesIn(path.join(plans, 'proposed'), (name) => PROPOSAL_NAME.test(name)).flatMap((file) => {
    try {
      return parsePlan(readText(file) ?? '', file, project).evidence;
    } catch {
      return []; // The harvest reports it, and its signals stay unshared meanwhile.
    }
  });
}

export function planRecord(pantry: Pantry, { location, usual, connection, earlier, ownIds }: RecordChoice): RecordPlan {
  const [home, aside] = [homeRecord(pantry, location.project), asideOf(usual)];
  const nothing = { opened: [], masked: [], withdrawn: [], copies: [], lines: [] };
  if (connection.aside) {
    const isNewCopy = ({ from, to }: RecordMove) => sessionInName(path.basename(from)) && !fs.existsSync(to);
    return {
      ...nothing,
      copies: earlier?.aside ? [] : planMove(usual, aside).filter(isNewCopy),
      files: planMove(home, aside),
    };
  }
  const files = [...planMove(aside, usual).map((move) => ({ ...move, isLater: true })), ...planMove(home, usual)];
  if (connection.private) return { ...nothing, files };

  const evidence = [home, aside, usual].flatMap(evidenceIn);
  const quoted = new Set<unknown>(evidence.map(({ signal }) => signal));
  const worktrees = worktreesOf(location).map((checkout) => usualRecord(pantry, { ...location, checkout }));
  const opened = earlier?.private === false ? [] : uniqueBy([usual, ...worktrees], ({ signals }) => signals);
  return {
    opened,
    masked: opened.length > 0 && ownIds.length > 0 ? cleanedTaskFiles(pantry, location, masking(pantry)) : [],
    withdrawn: [...opened.map(asideOf), ...opened].flatMap((record) =>
      ledgerMoves(record, home, ({ id, owner }) => !quoted.has(id) && ownIds.includes(String(owner))),
    ),
    copies: [],
    files: files.filter((move) => !isLedger(move)),
    lines: [home, aside].flatMap((record) => quotedLineMoves(record, usual, evidence)),
  };
}

export function movesOf({ withdrawn, files, lines }: RecordPlan): RecordMove[] {
  return [...withdrawn, ...files, ...lines].map(({ from, to }) => ({ from, to }));
}

/** A killed `init` of the first release left `<id>.md.<digits>` behind. */
function sweepLeftovers({ plans }: RecordFolders): void {
  const folder = path.join(plans, 'proposed');
  for (const name of listFolder(folder))
    if (/\.\d+$/.test(name) && PROPOSAL_NAME.test(path.parse(name).name)) fs.rmSync(path.join(folder, name));
}

/** `switchOver` changes what git sees. Cut short at any point, nothing is lost or exposed, and a second run finishes. */
export function carryOutRecord(
  plan: RecordPlan,
  { location, usual }: Pick<RecordChoice, 'location' | 'usual'>,
  switchOver: () => void,
): RecordMove[] {
  const portable = (text: string) => withRelativePaths(text, location);
  sweepLeftovers(usual);
  plan.masked.forEach(applyChange);
  for (const move of plan.withdrawn) moveLines(move);
  for (const copy of plan.copies) copyRecordFile(copy);
  switchOver();
  const files = plan.files.map((move) => moveRecordFile(move, portable));
  for (const move of plan.lines) moveLines(move, portable);
  return movesOf({ ...plan, files });
}
