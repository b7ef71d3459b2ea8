import { unique } from '@/lib/base/collections';
import type { Tuning } from '@/lib/signals/kinds/tuning';
import { currentVerdicts, timeOf, withoutUndone } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { ENOUGH_VERDICTS, type KindState, UNLOCK_PRECISION } from '@/lib/signals/proposals/kind-states';
import { isAccepted } from '@/lib/signals/proposals/proposal';

const NOISY_BELOW = 0.5;

/** What past verdicts would have been, had the threshold been this one. */
export interface Replay {
  threshold: number;
  proposed: number;
  accepted: number;
  /** Accepted proposals that would never have been made. */
  missed: number;
}

export interface Advice {
  kind: string;
  accepted: number;
  verdicts: number;
  tuning: Tuning;
  /** "Require 5 sessions" or "Match more closely". */
  action: string;
  /** The replay, in words. */
  evidence: string;
  replays: Replay[];
}

interface Judged {
  sessions: number;
  wasAccepted: boolean;
  reason?: string;
}

export function describeReplay({ threshold, proposed, accepted, missed }: Replay): string {
  return `At ${threshold} sessions: ${accepted} of ${proposed} accepted, and you would have missed ${missed || 'none'}.`;
}

/** The kind's verdicts since it was last tuned. A pattern counts with all the sessions that it has had since. */
function judgedUnder({ outcomes, proposals }: ProposalBoard, kind: string): Judged[] {
  const tunedFrom = withoutUndone(outcomes).findLast((line) => line.kind === kind && line.tuning)?.tuning?.from;
  const sessions = new Map<string | null, number>(proposals.map((proposal) => [proposal.id, proposal.sessions]));
  return currentVerdicts(outcomes)
    .filter((line) => line.kind === kind && (!tunedFrom || timeOf(line) >= Date.parse(tunedFrom)))
    .map((line) => ({
      sessions: sessions.get(line.proposal) ?? line.sessions ?? 0,
      wasAccepted: isAccepted({ status: line.event }),
      reason: line.reason,
    }));
}

function replay(judged: readonly Judged[], threshold: number): Replay {
  const proposed = judged.filter(({ sessions }) => sessions >= threshold);
  const accepted = proposed.filter(({ wasAccepted }) => wasAccepted).length;
  return {
    threshold,
    proposed: proposed.length,
    accepted,
    missed: judged.filter(({ wasAccepted }) => wasAccepted).length - accepted,
  };
}

function adviceFor(board: ProposalBoard, { id: kind, tuning }: KindState): Advice[] {
  const judged = judgedUnder(board, kind);
  const accepted = judged.filter(({ wasAccepted }) => wasAccepted).length;
  if (judged.length < ENOUGH_VERDICTS || accepted / judged.length >= NOISY_BELOW) return [];

  // Only a threshold just above some proposal's count changes anything.
  const thresholds = unique(judged.map(({ sessions }) => Math.max(sessions, tuning.threshold) + 1)).sort(
    (a, b) => a - b,
  );
  const replays = thresholds.map((threshold) => replay(judged, threshold));
  const precision = (option: Replay) => option.accepted / Math.max(1, option.proposed);
  const better = replays.filter((option) => precision(option) > accepted / judged.length);
  const best =
    better.find((option) => precision(option) >= UNLOCK_PRECISION) ??
    better.toSorted((a, b) => precision(b) - precision(a))[0];
  const facts = { kind, accepted, verdicts: judged.length, replays };

  const unrelated = judged.filter(({ reason }) => reason === 'wrongly-grouped').length;
  const turnedDown = judged.length - accepted;
  const stricter = best ?? replays[0];
  if (stricter && (tuning.strict || (best && unrelated * 2 <= turnedDown))) {
    return [
      {
        ...facts,
        tuning: { ...tuning, threshold: stricter.threshold },
        action: `Require ${stricter.threshold} sessions`,
        evidence: describeReplay(stricter),
      },
    ];
  }
  const cause =
    unrelated > 0
      ? `${unrelated} of the ${turnedDown} that you turned down had unrelated quotes.`
      : 'A higher threshold would not have helped.';
  return [
    {
      ...facts,
      tuning: { ...tuning, strict: true },
      action: 'Match more closely',
      evidence: stricter ? `${cause} ${describeReplay(stricter)}` : cause,
    },
  ];
}

/** A recommendation for each kind under 0.5 precision over five verdicts or more. Only the owner applies one. */
export function adviceOf(board: ProposalBoard): Advice[] {
  return board.kinds.filter(({ nextTuning }) => nextTuning === null).flatMap((kind) => adviceFor(board, kind));
}
