import type { Db } from '@/db/connection';
import type { Kind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Change } from '@/lib/signals/proposals/change';

/** Where a pattern showed. A pattern may have several in one session; the first becomes that session's signal. */
export interface Occurrence {
  /** Names the source record and the part of it, such as a prompt's id and clause. The signal's id is made from it. */
  source: string;
  /** For an occurrence that is a line of the ledger already: that line's id. */
  signal?: string;
  harness: string;
  session: string;
  /** Epoch milliseconds. */
  at: number;
  /** The pattern in a few neutral words, for the ledger: no names, paths or pasted text. */
  pattern: string;
  /** The owner's matching clause, or one line on what happened. */
  quote: string;
}

export interface Draft {
  /** A clean imperative in the owner's words. */
  title: string;
  /** A title that quotes nobody, for private projects. */
  gist: string;
  /** Why the quotes were grouped, in one sentence. */
  why: string;
  /** What one sighting is worth, by typing saved and by how sure the grouping is; about 1. */
  weight: number;
  change: Change;
}

export interface Pattern {
  occurrences: Occurrence[];
  /**
   * Called only for a pattern that is promoted, with the occurrences that it may draw words from.
   * `null` keeps its signals but proposes nothing.
   */
  draft(occurrences: readonly Pick<Occurrence, 'source'>[], project: string | null): Draft | null;
}

export interface HistorySession {
  harness: string;
  id: string;
  project: string | null;
  parent: string | null;
  scripted: boolean;
  startedAt: number;
  lastAt: number;
}

/** A line of the owner's ledger that no indexed prompt or event stands behind. */
export interface LoggedSignal extends Occurrence {
  signal: string;
  kind: string;
}

/** All that a detector may look at. The same object goes to every detector of one harvest. */
export interface History {
  pantry: Pantry;
  /** Holds the prompts and events, redacted. Detectors write only to `caches`. */
  db: Db;
  /** By `sessionKey`. Occurrences in any other session (excluded, forgotten) are dropped. */
  sessions: ReadonlyMap<string, HistorySession>;
  /** From MCP, the CLI, hooks, the owner's other machines, or transcripts that are gone. They join the same groups. */
  logged: readonly LoggedSignal[];
  /** Whether the owner asked for closer matching in this kind. */
  isStrict(kind: string): boolean;
}

/** The same history gives the same patterns. Promotion decides which are logged and which are proposed. */
export type Detector = (history: History) => Pattern[] | Promise<Pattern[]>;

export interface DetectedKind extends Kind {
  /** Loaded on demand, which keeps detectors out of the hook bundle. */
  detector(): Promise<Detector>;
}
