import type { Db } from '@/db/connection';
import type { Pattern } from '@/harvest/drafting/pattern';
import type { Group, LoggedLine, TextKind } from '@/harvest/grouping';
import type { SessionLog } from '@/harvest/text/session-log';
import type { Kind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';

export interface HistorySession {
  harness: string;
  id: string;
  project: string | null;
  parent: string | null;
  scripted: boolean;
  startedAt: number;
  lastAt: number;
}

/** What a detector works out from one session alone. It is cached until the session changes. */
export interface SessionAnalysis<Finding = unknown> {
  name: string;
  /** What it finds must survive JSON. */
  findIn(log: SessionLog): Finding[];
}

/** All that a detector may look at. The same object goes to every detector of one harvest. */
export interface History {
  pantry: Pantry;
  /** Holds the prompts and events, redacted. Detectors write only to `caches`. */
  db: Db;
  /** By `sessionKey`. Occurrences in any other session (excluded, forgotten) are dropped. */
  sessions: ReadonlyMap<string, HistorySession>;
  /** From MCP, the CLI, hooks, the owner's other machines, or transcripts that are gone. They join the same groups. */
  logged: readonly LoggedLine[];
  /** Whether the owner asked for closer matching in this kind. */
  isStrict(kind: string): boolean;
  /** What the owner typed, grouped. */
  groups(kind: TextKind): Promise<Group[]>;
  /** What one of a kind's `analyses` found in each session, in the order of their ids. */
  findings<Finding>(analysis: SessionAnalysis<Finding>): Promise<{ session: string; found: Finding[] }[]>;
}

/** The same history gives the same patterns. Promotion decides which are logged and which are proposed. */
export type Detector = (history: History) => Pattern[] | Promise<Pattern[]>;

export interface DetectedKind extends Kind {
  /** Loaded on demand, which keeps detectors out of the hook bundle. */
  detector(): Promise<Detector>;
  analyses?(): Promise<SessionAnalysis[]>;
}
