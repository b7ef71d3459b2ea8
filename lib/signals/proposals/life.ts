import { DAY } from '@/lib/base/time';
import { isVerdict, type Outcome, timeOf, type Verdict, withoutUndone } from '../outcomes/outcome';

export const DAYS_TO_DECIDE = 14;
const SESSIONS_TO_RETURN = 3;

const UNDOABLE = ['accepted', 'edited', 'rejected', 'ignored', 'snoozed', 'merged', 'dropped', 'linked'];

/** What one proposal's outcome lines add up to. */
export interface Life {
  verdict?: Outcome & { event: Verdict };
  /** The owner's wording, which outlives a later rejection. */
  edit?: Outcome;
  /** The line that started the current 14 days. */
  shown?: Outcome;
  /** When those days run out, in epoch milliseconds. */
  dueAt?: number;
  snooze?: Outcome;
  merge?: Outcome;
  setAside?: Outcome;
  applied?: Outcome;
  link?: Outcome;
  droppedSignals: Set<string | undefined>;
  /** What an undo would take back, oldest first. */
  undoable: Outcome[];
  revision: string;
}

/** The days start at the first showing, and afresh after an `ignored`: when it is shown again, or that is undone. */
function clockStart(lines: readonly Outcome[]): Outcome | undefined {
  const ignoredAt = lines.findLastIndex(({ event }) => event === 'ignored');
  const ignored = lines[ignoredAt];
  return lines
    .slice(ignoredAt + 1)
    .find(({ event, undoes }) => event === 'shown' || (ignored && undoes === ignored.id));
}

/** The clock stands still while a proposal is snoozed, and between a decision and its undo. */
function dueTime(lines: readonly Outcome[], start: Outcome): number {
  let due = timeOf(start) + DAYS_TO_DECIDE * DAY;
  let countedTo = timeOf(start);
  for (const line of lines) {
    if (!['snoozed', 'merged', 'set-aside', 'accepted', 'edited', 'rejected'].includes(line.event)) continue;
    const undo = lines.find(({ undoes }) => undoes === line.id);
    const from = Math.max(timeOf(line), countedTo);
    const to = Math.min(line.until ? Date.parse(line.until) : Infinity, undo ? timeOf(undo) : Infinity);
    if (from >= due || to <= from) continue;
    due += to - from;
    countedTo = to;
  }
  return due;
}

/** `lines` are one proposal's, oldest first. */
export function lifeOf(lines: readonly Outcome[]): Life {
  const held = withoutUndone(lines);
  const last = (event: string) => held.findLast((line) => line.event === event);
  const shown = clockStart(lines);
  return {
    verdict: held.findLast(isVerdict),
    edit: last('edited'),
    shown,
    dueAt: shown && dueTime(lines, shown),
    snooze: last('snoozed'),
    merge: last('merged'),
    setAside: last('set-aside'),
    applied: last('applied'),
    link: last('linked'),
    droppedSignals: new Set(held.filter(({ event }) => event === 'dropped').map(({ signal }) => signal)),
    undoable: held.filter(({ event }) => UNDOABLE.includes(event)),
    revision: lines.findLast(({ event }) => event !== 'shown')?.id ?? '',
  };
}

/** The verdict that keeps a proposal out of the inbox. An ignored one comes back after three new sessions. */
export function closingVerdict({ verdict }: Life, sessions: number): Life['verdict'] {
  const hasReturned = verdict?.event === 'ignored' && sessions >= (verdict.sessions ?? sessions) + SESSIONS_TO_RETURN;
  return hasReturned ? undefined : verdict;
}
