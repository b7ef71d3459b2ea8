// All that detectors work out from one session alone. It is done once, perhaps on another thread, and then cached.
import type { Db } from '@/db/connection';
import { turnsIn } from '../grouping/read-turns';
import { encodeTurns } from '../grouping/turn-codec';
import { explanationsIn } from '../kinds/content/explanations-in';
import { endingsIn } from '../kinds/loop/errors-in';
import { rerunsIn } from '../kinds/loop/reruns-in';
import { type Entry, stampOfSession } from './cache';
import { readSessionLog, type SessionLog } from './session-log';

/** It must survive JSON. */
function findingsIn(log: SessionLog) {
  return { errors: endingsIn(log), reruns: rerunsIn(log), explanations: explanationsIn(log) };
}

export type Findings = ReturnType<typeof findingsIn>;

export interface Analysis {
  session: string;
  findings: Findings;
  /** For `decodeTurns`. */
  turns: string;
}

export function analyse(db: Db, session: string): Entry {
  // Taken first: should the session grow meanwhile, the entry is out of date and not wrong.
  const stamp = stampOfSession(db, session);
  const log = readSessionLog(db, session);
  return { session, stamp, text: `${JSON.stringify(findingsIn(log))}\n${encodeTurns(turnsIn(log))}` };
}

export function toAnalysis({ session, text }: Entry): Analysis {
  const end = text.indexOf('\n');
  return { session, findings: JSON.parse(text.slice(0, end)), turns: text.slice(end + 1) };
}
