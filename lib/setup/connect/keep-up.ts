// What a harvest does so that each connected project's choice goes on holding.
import path from 'node:path';
import { messageOf, type Problem } from '@/lib/base/errors';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeJson } from '@/lib/base/files/write';
import { gitSync } from '@/lib/base/git/sync';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Connection, connectionFile, readConnection } from '@/lib/core/projects/connection';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { isReadCleanly, markRead, stampFile } from '@/lib/core/record/changed-files';
import { ASIDE, isRecordFile, recordedProjects, recordsOfProject, usualRecord } from '@/lib/core/record/record';
import { allSessions } from '@/lib/history/sessions/all';
import { loadPlans } from '@/lib/signals/proposals/plan-store';
import { applyChange } from '../forget/edit-lines';
import { cleanedTaskFiles, masking } from '../scrub/task-files';
import { moveLines, quotedLineMoves } from '../share/ledger-moves';
import { carryOutRecord, planRecord } from '../share/record-plan';
import { applyChanges, planChanges } from './changes';
import { excludedRecord } from './project-files';

/** Git ignores no file that it tracks, whether the owner once shared it or a teammate does. */
export function isRecordTracked({ config, env }: Pantry, checkout: string): boolean {
  const { record } = loadProjectSettings(config, checkout);
  const files = gitSync({ cwd: checkout, env }, [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    '--',
    record.signals,
    record.plans,
  ]);
  return (files ?? '').split('\0').some((file) => !file.endsWith('.gitattributes') && isRecordFile(file, record));
}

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

/** Before anything is written: a private record that git has come to track goes on beside it. */
export function setTrackedRecordsAside(pantry: Pantry): Problem[] {
  return forEachConnected(pantry, (location, earlier) => {
    const { gitDir, project } = location;
    if (!gitDir || !earlier.private || earlier.aside || !isRecordTracked(pantry, project)) return;
    const usual = usualRecord(pantry, location);
    const choice = { location, usual, earlier, connection: { ...earlier, aside: true }, ownIds: [] };
    carryOutRecord(planRecord(pantry, choice), choice, () => {
      applyChanges(pantry, planChanges(pantry, [{ ...excludedRecord(gitDir, project, usual), direction: 'add' }]));
      writeJson(connectionFile(location), { v: FORMAT_VERSION, ...choice.connection });
    });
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
