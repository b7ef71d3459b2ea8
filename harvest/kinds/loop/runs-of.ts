import { prepared } from '@/db/prepared';
import { stepsOf } from '@/lib/base/shell/steps';
import { sessionKey } from '@/lib/history/sessions/key';
import type { History } from '../detector';

const RUNS = `
  select harness, session, subject, failed from events
  where type = 'command' and at >= :since and instr(subject, :words) > 0`;

/** How the commands that start with these words ended, in a project or (for `null`) anywhere. */
export function runsOf({ db, sessions }: History, project: string | null, words: string, since = 0) {
  const runs = prepared<{ harness: string; session: string; subject: string; failed: number | null }>(db, RUNS)
    .all({ words, since })
    .filter(
      ({ harness, session }) => project === null || sessions.get(sessionKey(harness, session))?.project === project,
    )
    .filter(({ subject }) => stepsOf(subject).some((step) => `${step} `.startsWith(`${words} `)));
  const ending = (failed: number) => runs.filter((run) => run.failed === failed).length;
  return { passed: ending(0), failed: ending(1) };
}
