import type { Check } from './check';
import type { TidyCommand } from './commands';
import type { Fix, Result } from './history';
import type { Findings } from './item';

/** A run of `tidy` so far. This is what `--json` prints. */
export interface TidyReport extends Findings {
  project: string;
  /** Why it went no further than the check, and what to do. */
  stopped: string | null;
  check: Check;
  fixes: Fix[];
  commands: TidyCommand[];
  /** The added steps that have no command, for the owner or an agent to carry out. */
  reminders: string[];
  /** What `lessons cleanup` would propose. */
  lessons: string[];
  results: Result[];
  /** Approved ids that name nothing that can go any more. */
  unknown: string[];
  freed: number;
}

export interface TidyProgress {
  step: 'check' | 'regenerate' | 'list' | 'remove';
  /** What is being worked on. */
  name?: string;
  done?: number;
  total?: number;
}

export type OnTidyProgress = (progress: TidyProgress) => void;

/** The owner's answer. */
export interface Choice {
  /** The items to delete and the commands to run. */
  ids: readonly string[];
  /** The commands whose exact text the owner has just approved. */
  approve?: readonly string[];
}
