// All that is worked out from one session alone. It is done once, perhaps on another thread, and then cached.
import type { Db } from '@/db/connection';
import { readClauses } from '@/harvest/grouping';
import { kinds } from '@/harvest/kinds';
import { readSessionLog } from '@/harvest/text/session-log';
import { unique } from '@/lib/base/collections';
import type { Fresh } from './cache';
import { stampOfSession } from './stamps';

export async function loadAnalyser(db: Db): Promise<(session: string) => Fresh> {
  const analyses = unique((await Promise.all(kinds.map((kind) => kind.analyses?.() ?? []))).flat());
  return (session) => {
    // Taken first: should the session grow meanwhile, the result is out of date and not wrong.
    const stamp = stampOfSession(db, session);
    const log = readSessionLog(db, session);
    const findings = Object.fromEntries(analyses.map(({ name, findIn }) => [name, findIn(log)]));
    return { session, stamp, findings: JSON.stringify(findings), clauses: readClauses(log) };
  };
}
