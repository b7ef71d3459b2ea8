import type { Problem } from '@/lib/base/errors';
import type { Machine } from './harness';

/** So many of a store's newest sessions must lack a prompt to suggest a format change. A few may just be unused. */
export const FORMAT_SAMPLE = 10;
/** Starts the id that is made up for prompts whose side log names no session. */
export const UNNAMED_SESSION = 'history-';

/** What a source says about a session. A later report of the same id fills in what an earlier one left out. */
export interface SessionFacts {
  id: string;
  /** From the records, never from a folder's name. */
  cwd?: string;
  /** If the records or the harness's own conventions show that `cwd` lies in a worktree. Used once that is gone. */
  worktree?: { checkout: string; project: string };
  /** The URL of the repository's remote, if the records have it. Used once `cwd` is gone, and never stored. */
  remote?: string;
  /** The session that spawned this one. A fork has no parent. */
  parent?: string;
  /** Started by a script, with nobody at the keyboard. */
  scripted?: boolean;
  /** Taken over from another harness. Those turns are not reported, so it may well have no prompt. */
  imported?: boolean;
  model?: string;
  /** Epoch milliseconds, like every time here. */
  startedAt?: number;
}

interface Located {
  session: string;
  /**
   * Names the source record within its harness, the same on every read and in every copy of it. A key counts once:
   * it goes to the session that holds it first-hand, then to the one that has it earliest, then to the first read.
   */
  key: string;
  at: number;
  /**
   * Set when the record is not first-hand. A `copy` came from another session, by a fork or a resume.
   * A `recovered` prompt comes from a side log, or has no lasting key yet. It counts only until a transcript covers it.
   */
  provenance?: 'copy' | 'recovered';
}

export type Happening =
  /** Typed by the owner: a prompt, the reason given with a rejection, or a slash command or shell line. */
  | { type: 'prompt'; form: 'prompt' | 'feedback' | 'command'; text: string }
  /** `failed` is `null` when the transcript does not say. `output` is needed only for a failure. */
  | { type: 'command'; command: string; failed: boolean | null; output?: string }
  /** `change` is for a small edit only: see `small-edit.ts`. */
  | { type: 'edit'; path: string; change?: string }
  /**
   * `call` is the command line or the skill that the tool was given. The harness itself denies a skill that does not
   * exist: `tool` is then `/name` if the owner typed it.
   */
  | { type: 'denial'; by: 'hook' | 'owner' | 'harness'; tool: string; call?: string; reason: string }
  | { type: 'interrupt' }
  | { type: 'skill'; by: 'owner' | 'agent'; name: string };

export type Entry = Located & Happening;

/** Where a reader puts what it finds. */
export interface Sink {
  session(facts: SessionFacts): void;
  entry(entry: Entry): void;
  /** Something in this source was lost. Each read's problems replace the last one's. Never quote the transcript. */
  problem(reason: string, code?: Problem['code']): void;
}

/** One transcript file, or one database. */
export interface Source {
  path: string;
  /** Changes whenever there may be more to read. */
  stamp: string;
  bytes: number;
  /** Epoch milliseconds. A first run looks at the newest sources first. */
  changedAt?: number;
  /** Set for a side log or a database, where finding no prompt is no sign of a changed format. */
  mayLackPrompts?: boolean;
}

/** A harness's transcripts. Reading never writes to them. */
export interface Store {
  /** Raise it when the same files would now read differently; they are then read again. */
  version: number;
  /** Where the store is by default, honouring the harness's own variables. */
  roots(machine: Machine): string[];
  /** The folders to watch under a root, and how many levels deep. */
  watched(root: string): { folder: string; depth: number }[];
  /** The sources under a root, each original before its copies. A root that does not exist has none. */
  discover(root: string): { sources: Source[]; problems: Problem[] };
  /**
   * Reads what is new since `cursor` (`null` the first time) and returns the next cursor, as plain JSON that holds
   * none of the transcript's text. Reporting an entry again is harmless, so a reader in doubt starts over.
   */
  read(source: Source, cursor: unknown, sink: Sink, machine: Machine): unknown | Promise<unknown>;
  /** Whether a prompt that an earlier version stored is the harness's own text. Asked where the transcript is gone. */
  isCanned?(stored: string): boolean;
  /** Writes a session as the harness would, for the demo and for tests. Returns the file that holds it. */
  write(root: string, session: ScriptedSession): Promise<string>;
}

/** A made-up session. Each step gets a record of its own, at its own time. */
export interface ScriptedSession {
  id: string;
  cwd: string;
  model?: string;
  steps: ({ at: number } & Happening)[];
}
