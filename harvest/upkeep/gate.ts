import { isCorruption } from '@/db/connection';
import { messageOf, type Problem } from '@/lib/base/errors';
import { openIndex } from '@/lib/core/pantry/index-db';
import { locateWorkplace, readConnection } from '@/lib/core/projects/connection';
import { recordedProjects } from '@/lib/core/record/record';
import type { Stage } from './stage';

/** Logs one `loop` signal for each session that changed its project while the gate should have stopped it. */
export const logWritesPastGate: Stage = async (pantry) => {
  const db = openIndex(pantry);
  const problems: Problem[] = [];
  for (const project of recordedProjects(pantry)) {
    try {
      const location = locateWorkplace(project);
      const connection = location.project === project ? readConnection(location) : null;
      if (!connection) continue;
      // Only a connected project has a gate, and needs its code.
      const { checkProject } = await import('./writes-past-gate');
      await checkProject({ pantry, db, location, connection }, problems);
    } catch (error) {
      if (isCorruption(error)) throw error;
      problems.push({ path: project, reason: messageOf(error) });
    }
  }
  return problems;
};
