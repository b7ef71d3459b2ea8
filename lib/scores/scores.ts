import { unique } from '@/lib/base/collections';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { countVerdicts, precisionOf, rate, type VerdictCounts } from '@/lib/signals/outcomes/rates';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { type KindState, QUIET_DAYS } from '@/lib/signals/proposals/kind-states';
import { countSessions, DRAFTERS } from '@/lib/signals/proposals/proposal';
import { refinedSignals } from '@/lib/signals/refined/log';
import { type Facts, loadFacts, signalCounts } from './facts';

export type Grouping = 'project' | 'harness';
type Detector = (typeof DRAFTERS)[number];

export interface Score extends VerdictCounts {
  kind: string;
  project?: string | null;
  harness?: string;
  detector?: Detector;
  verdicts: number;
  precision: number | null;
  /** The 95% Wilson interval, for a small sample. */
  interval: [number, number] | null;
  ignoreRate: number | null;
  signals: number;
  sessions: number;
  fireRate: number | null;
  state: 'ok' | 'silent' | 'idle' | 'unknown';
  locked: boolean;
  lastSignalAt: string | null;
  /** Sessions in the last 14 days. */
  recentSessions: number;
}

function stateOf(
  kind: KindState,
  { sessions, unreadable, isPartial }: Facts,
  lastSignal: number,
  quietSince: number,
): Score['state'] {
  if (lastSignal > quietSince || isPartial) return 'ok';
  if (unreadable.length > 0) return 'unknown';
  if (!sessions.some(({ lastAt }) => lastAt > quietSince)) return 'idle';
  const hasHadTime =
    sessions.some(({ startedAt }) => startedAt <= quietSince) || Date.parse(kind.unlockedAt ?? '') <= quietSince;
  return kind.unlockedAt && hasHadTime ? 'silent' : 'ok';
}

function scoreOf(kind: KindState, facts: Facts, now: number): Score {
  const counts = countVerdicts(facts.verdicts.filter((verdict) => verdict.kind === kind.id));
  const { verdicts, precision, interval } = precisionOf(counts);
  const fired = facts.signals.filter((row) => row.kind === kind.id);
  const signals = fired.reduce((sum, row) => sum + row.signals, 0);
  const lastSignal = fired.reduce((last, { at }) => Math.max(last, at), -Infinity);
  const sessions = countSessions(facts.sessions);
  const quietSince = now - QUIET_DAYS * DAY;
  return {
    kind: kind.id,
    ...counts,
    verdicts,
    precision,
    interval,
    ignoreRate: rate(counts.ignored, verdicts),
    signals,
    sessions,
    fireRate: rate(signals, sessions),
    state: stateOf(kind, facts, lastSignal, quietSince),
    locked: kind.unlockedAt === null,
    lastSignalAt: fired.length > 0 ? iso(lastSignal) : null,
    recentSessions: countSessions(facts.sessions.filter(({ lastAt }) => lastAt > quietSince)),
  };
}

/** One project's or harness's share. A verdict counts for each project and harness behind its proposal. */
function shareOf(facts: Facts, by: Grouping, value: string | null): Facts {
  const isBehind = ({ projects, harnesses }: Facts['verdicts'][number]) =>
    (by === 'project' ? projects : harnesses).some((name) => name === value);
  const sessions = facts.sessions.filter((session) => session[by] === value);
  const harnesses = new Set(by === 'harness' ? [value] : sessions.map(({ harness }) => harness));
  return {
    ...facts,
    verdicts: facts.verdicts.filter(isBehind),
    signals: facts.signals.filter((row) => row[by] === value),
    sessions,
    unreadable: facts.unreadable.filter(({ harness }) => harness === null || harnesses.has(harness)),
  };
}

/** A score for each kind, or for each kind in each project or harness. There is no overall average. */
export function scoresOf(
  pantry: Pantry,
  board: ProposalBoard,
  by?: Grouping,
  facts = loadFacts(pantry, board),
): Score[] {
  const now = pantry.now();
  if (!by) return board.kinds.map((kind) => scoreOf(kind, facts, now));
  const behindVerdicts = facts.verdicts.flatMap(({ projects, harnesses }) => (by === 'project' ? projects : harnesses));
  const values = unique([...[...facts.sessions, ...facts.signals].map((row) => row[by]), ...behindVerdicts]).sort();
  const shares = values.map((value) => ({ value, share: shareOf(facts, by, value) }));
  return board.kinds.flatMap((kind) =>
    shares.map(({ value, share }) => ({ ...scoreOf(kind, share, now), [by]: value })),
  );
}

/** A verdict counts for what wrote the draft, and a signal for what found it. */
export function scoresByDetector(pantry: Pantry, board: ProposalBoard, facts = loadFacts(pantry, board)): Score[] {
  const found = refinedSignals(pantry);
  const shares = DRAFTERS.map((detector) => {
    const verdicts = facts.verdicts.filter(({ by = 'harvest' }) => by === detector);
    const signals = signalCounts(pantry, facts.sessions, { ids: found, among: detector === 'refine' });
    return { detector, share: { ...facts, verdicts, signals } };
  });
  const now = pantry.now();
  // Silence is a matter for the kind as a whole.
  return board.kinds.flatMap((kind) => {
    const { state } = scoreOf(kind, facts, now);
    return shares.map(({ detector, share }) => ({ ...scoreOf(kind, share, now), state, detector }));
  });
}
