import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isRemark } from '../contract/facts';
import { stateFile } from '../gate/state';
import type { Stint } from '../state/activity';
import type { Task } from '../state/load';
import { knownLineage } from '../state/sessions';

const HOUR = 3_600_000;
/** How long a session must be quiet to count as closed: with no hooks, and with hooks that have seen no close. */
const QUIET_UNWATCHED = 2 * HOUR;
const QUIET_WATCHED = 12 * HOUR;
/** For this long after a reported close, the working tree is taken to be as the session left it. */
const FRESH = HOUR / 6;

export interface Closing {
  /** When the task was last worked on. */
  workedAt: number;
  isClosed: boolean;
  isFresh: boolean;
  /** `undefined` if neither a transcript nor a hook has shown the session. */
  harness: string | undefined;
}

/** Whether the session that has the task is over. */
export function closingOf(pantry: Pantry, task: Task, stint: Stint): Closing {
  const { project } = task;
  const [state] = knownLineage(pantry, { project }, stint.session);
  const hookedAt = (state && statIfExists(stateFile({ pantry, project }, stint.session))?.mtimeMs) ?? 0;
  const transcripts = [stint.indexed ?? [], stint.children].flat().map(({ lastAt }) => Math.min(lastAt, stint.until));
  const worked = task.facts.findLast((fact) => fact.event !== 'close' && !isRemark(fact));
  // A plan with no facts is dated only by its file, which says less than a transcript does.
  const fileTime = transcripts.length === 0 ? task.startedAt : 0;
  const workedAt = Math.max(...transcripts, worked ? Date.parse(worked.at) : fileTime);
  // A file's time can lie in the future, under PANTRY_SIGNALS_NOW or after the clock was set back.
  const quietFor = pantry.now() - Math.max(workedAt, hookedAt > pantry.now() + FRESH ? 0 : hookedAt);
  const hasReportedClose = state?.closed === true;
  return {
    workedAt,
    isClosed: hasReportedClose || quietFor >= (state ? QUIET_WATCHED : QUIET_UNWATCHED),
    isFresh: hasReportedClose && quietFor < FRESH,
    harness: stint.indexed?.harness ?? state?.harness,
  };
}
