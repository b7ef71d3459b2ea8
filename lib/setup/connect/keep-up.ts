// What a harvest does for the projects that share their record.
import path from 'node:path';
import { messageOf, type Problem } from '@/lib/base/errors';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Connection, readConnection } from '@/lib/core/projects/connection';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { isReadCleanly, markRead, stampFile } from '@/lib/core/record/changed-files';
import { ASIDE } from '@/lib/core/record/file-names';
import { recordedProjects, recordsOfProject, usualRecord } from '@/lib/core/record/record';
import { allSessions } from '@/lib/history/sessions/all';
import { loadPlans } from '@/lib/signals/proposals/plan-store';
import { applyChange } from '../forget/edit-lines';
import { cleanedTaskFiles, masking } from '../scrub/task-files';
import { moveLines, quotedLineMoves } from '../share/ledger-moves';

function forEachConnected(pantry: Pantry, work: (location: Location, connection: Connection) => void): Problem[] {
  return recordedProjects(pantry).flatMap((project) => {
    try {
      const location = locateProject(project);
      const connection = location.project === project ? readConnection(location) : null;
      if (connection) withLock(pantry, 'record', () => work(location, connection));
      return [];
    } catch (error) {
      return { path: project, reason: messageOf(error) };
    }
  });
}

/** After promotion: a shared record gets the signals that are now quoted, and plans written by hand are masked. */
export function updateSharedRecords(pantry: Pantry): Problem[] {
  const db = openIndex(pantry);
  return forEachConnected(pantry, (location, connection) => {
    if (connection.private) return;
    const { project } = location;
    const usual = usualRecord(pantry, location);
    const evidence = loadPlans(pantry).plans.flatMap((plan) => (plan.project === project ? plan.evidence : []));
    const waiting = recordsOfProject(pantry, project).filter(
      (one) => !one.inRepository || path.basename(one.signals) === ASIDE,
    );
    for (const record of waiting) for (const move of quotedLineMoves(record, usual, evidence)) moveLines(move);

    const sessions = new Set(allSessions(db).flatMap((session) => (session.project === project ? session.id : [])));
    const stamps = new Map<string, string>();
    const isChanged = (file: string) => !isReadCleanly(db, file) && Boolean(stamps.set(file, stampFile(file)));
    cleanedTaskFiles(pantry, location, { ...masking(pantry), sessions, only: isChanged }).forEach(applyChange);
    for (const [file, stamp] of stamps) markRead(db, file, stamp);
  });
}
