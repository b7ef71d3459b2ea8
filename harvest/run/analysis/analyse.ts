// All that detectors work out from one session alone. It is done once, perhaps on another thread, and then cached.
import type { Db } from '@/db/connection';
import { packTurns } from '@/harvest/grouping/packed-turns';
import { turnsIn } from '@/harvest/grouping/read-turns';
import { explanationsIn } from '@/harvest/kinds/content/explanations-in';
import { endingsIn } from '@/harvest/kinds/loop/errors-in';
import { rerunsIn } from '@/harvest/kinds/loop/reruns-in';
import { readSessionLog, type SessionLog } from '@/harvest/text/session-log';
import type { Fresh } from './cache';
import { stampOfSession } from './stamps';

/** It must survive JSON. */
function findingsIn(log: SessionLog) {
  return { errors: endingsIn(log), reruns: rerunsIn(log), explanations: explanationsIn(log) };
}

export type Findings = ReturnType<typeof findingsIn>;

export function analyse(db: Db, session: string): Fresh {
  // Taken first: should the session grow meanwhile, the result is out of date and not wrong.
  const stamp = stampOfSession(db, session);
  const log = readSessionLog(db, session);
  return { session, stamp, findings: JSON.stringify(findingsIn(log)), turns: packTurns(turnsIn(log)) };
}
