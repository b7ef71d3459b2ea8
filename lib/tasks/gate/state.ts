// What hooks have seen of a session: an append-only log, so that hooks for parallel tool calls need no lock.
// It holds ids, times and folders, and never anything typed.
import fs from 'node:fs';
import path from 'node:path';
import { newerVersion, PantryError } from '@/lib/base/errors';
import { appendLines } from '@/lib/base/files/jsonl';
import { safeName } from '@/lib/base/files/names';
import { FORMAT_VERSION, parseRecord, versionOf } from '@/lib/base/files/schema';
import { listFolder, readText, statIfExists } from '@/lib/base/files/text';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { projectHooksFolder } from '@/lib/core/projects/hook-folders';

/** Where a session's state is kept. */
export interface Scope {
  pantry: Pantry;
  project: string;
}

export interface SessionState {
  session: string;
  harness: string;
  /** The checkout that the session began in. */
  checkout: string;
  /** Epoch milliseconds, like every time here. */
  startedAt: number;
  parent?: string;
  /** `sure` is false while the source is only the session that was last active. */
  fork?: { of: string; sure: boolean };
  /** Whether the harness was asked where the session came from. */
  traced?: boolean;
  scripted?: boolean;
  /** When the agent was first told to agree a definition of done. */
  askedAt?: number;
  /** Whether the owner spoke after that, while `done:` was still empty. */
  ownerSpoke?: boolean;
  /** Whether the owner's skip phrase is in force. */
  skipping?: boolean;
  /** Whether it ever was. */
  skipped?: boolean;
  /** When the gate first stood open: `done:` was filled in, the owner skipped it, or it was switched off. */
  openedAt?: number;
  /** The plan that opens the gate, as it was when last read. */
  filledPlan?: { file: string; stamp: string };
  /** Whether a plan that the owner approved is in force. Unset if there has been none. */
  approved?: boolean;
  /** The definition of done that was finished when the owner asked for something else. It opens the gate no more. */
  outgrown?: string | null;
  /** When the agent last ran `git commit`, which ends a goal that has no checks. */
  committedAt?: number;
  /** The name of the harness's own plan file, if that is in the project. */
  harnessPlan?: string;
  closed?: boolean;
  /** Its children that have stopped. */
  children: string[];
  /** For a child: how it ended. */
  ending?: { at: number; reported: boolean; asksOwner: boolean } | null;
  archived?: boolean;
  /** Every other checkout that a child worked in. */
  workedIn: string[];
  /** When shell commands began and ended while the gate was shut. */
  shellRuns: { at: number; edge: 'began' | 'ended' | 'dropped' }[];
}

/** One line of the log. Its lists are added to the state's, and its other keys replace the state's. */
export type StateChange = Partial<SessionState>;

export function newState(facts: Pick<SessionState, 'session' | 'harness' | 'checkout' | 'startedAt'>): SessionState {
  return { ...facts, children: [], workedIn: [], shellRuns: [] };
}

function stateFolder({ pantry, project }: Scope): string {
  return path.join(projectHooksFolder(pantry.home, project), 'sessions');
}

export function stateFile(scope: Scope, session: string): string {
  return path.join(stateFolder(scope), `${safeName(session)}.jsonl`);
}

function damaged(file: string): PantryError {
  return new PantryError('invalid', `${file} is damaged. Delete it, and the session starts afresh.`);
}

function parseChange(line: string, file: string): StateChange {
  const change = parseRecord(line);
  if (change?.v === undefined) throw damaged(file);
  if (versionOf(change) > FORMAT_VERSION) throw newerVersion(file, change.v);
  return change;
}

function withChange<T extends StateChange>(state: T, change: StateChange): T {
  return {
    ...state,
    ...change,
    children: [...(state.children ?? []), ...(change.children ?? [])],
    workedIn: [...(state.workedIn ?? []), ...(change.workedIn ?? [])],
    shellRuns: [...(state.shellRuns ?? []), ...(change.shellRuns ?? [])],
  };
}

function readStateFile(file: string): SessionState | null {
  const lines = (readText(file) ?? '').split('\n').filter((line) => line.trim() !== '');
  if (lines.length === 0) return null;
  const folded = lines.map((line) => parseChange(line, file)).reduce(withChange, {});
  const { session, harness, checkout, startedAt } = folded;
  if (!session || !harness || !checkout || startedAt === undefined) throw damaged(file);
  return { ...newState({ session, harness, checkout, startedAt }), ...folded };
}

/** `null` for a session that no hook has seen. Throws if the state cannot be read. */
export function readState(scope: Scope, session: string): SessionState | null {
  return readStateFile(stateFile(scope, session));
}

/** Appends a change, and returns the state with it. Every line names its session, so any line may be the first. */
export function changeState(scope: Scope, state: SessionState, change: StateChange): SessionState {
  const { session, harness, checkout, startedAt } = state;
  const line = { v: FORMAT_VERSION, session, harness, checkout, startedAt, ...change };
  homePath(scope.pantry);
  appendLines(stateFile(scope, session), [line], { fsync: false });
  return withChange(state, change);
}

/** The file's time says when the session was last active. */
export function markActive(scope: Scope, session: string): void {
  const now = new Date(scope.pantry.now());
  fs.utimesSync(stateFile(scope, session), now, now);
}

/**
 * The project's sessions that were active since `time`, the latest first. One whose state is damaged is left out:
 * its own hooks report that.
 */
export function readableStates(scope: Scope, time: number): SessionState[] {
  const folder = stateFolder(scope);
  return listFolder(folder)
    .map((name) => ({ file: path.join(folder, name), activeAt: statIfExists(path.join(folder, name))?.mtimeMs ?? 0 }))
    .filter(({ activeAt }) => Math.round(activeAt) >= time)
    .sort((a, b) => b.activeAt - a.activeAt)
    .flatMap(({ file }) => {
      try {
        return readStateFile(file) ?? [];
      } catch {
        return [];
      }
    });
}

function follow(scope: Scope, state: SessionState, next: (state: SessionState) => string | undefined): SessionState[] {
  const chain = [state];
  for (let id = next(state); id !== undefined && !chain.some(({ session }) => session === id); ) {
    // A session from before `init` has no state, but may have a plan.
    const { harness, checkout, startedAt } = state;
    const earlier = readState(scope, id) ?? newState({ session: id, harness, checkout, startedAt });
    chain.push(earlier);
    id = next(earlier);
  }
  return chain;
}

/** The session whose gate this one shares: itself, unless it is a child. */
export function topOf(scope: Scope, state: SessionState): SessionState {
  return follow(scope, state, ({ parent }) => parent).at(-1) ?? state;
}

/** The session, then each one that it was spawned or forked from. A plan of any of them opens its gate. */
export function lineageOf(scope: Scope, state: SessionState): SessionState[] {
  return follow(scope, state, ({ parent, fork }) => parent ?? fork?.of);
}
