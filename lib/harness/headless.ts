// How an adapter says that its harness answers one prompt with nobody watching. `lib/runs` starts it.
import type { Scope } from './harness';

/** `none`: no tool at all. `read-only`: changes nothing. `edit`: changes files in one folder. */
export type Rights = 'none' | 'read-only' | 'edit';

export type FailureKind = 'not-installed' | 'not-logged-in' | 'rate-limited' | 'over-cap' | 'stopped' | 'other';

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  /** `null` if the harness does not say. */
  costUsd: number | null;
}

export interface HarnessRequest {
  rights: Rights;
  webSearch: boolean;
  /** Where the harness starts. */
  folder: string;
  /** A private folder for settings files, outside `folder`. It is removed afterwards. */
  scratch: string;
  model: string | null;
  maxCostUsd: number | null;
}

export interface Command {
  args: string[];
  /** Laid over the owner's environment. */
  env?: Record<string, string | undefined>;
  /** Contents by path within the job's `scratch`. */
  files?: Record<string, string>;
  /** Files of the owner's, such as a login, by the path within `scratch` that is to lead to each. */
  links?: Record<string, string>;
}

/** What there is to show while a harness works. None of it is redacted. */
export type Activity =
  /** With `continues`, it goes on from any text just before it. */
  | { type: 'text'; text: string; continues?: true }
  | { type: 'tool'; name: string; detail: string }
  /** Such as a tool call that was refused or failed. With `retrying`, a request to the model that failed. */
  | { type: 'notice'; text: string; retrying?: true };

export type Report =
  | Activity
  /** Added to what was reported before. */
  | { type: 'usage'; usage: Usage }
  /** The harness says that it is done. The reply is its last text, unless it is given here. */
  | { type: 'done'; reply?: string }
  /** Ends the run. Without a kind, the message is searched for the usual words. */
  | { type: 'failure'; message: string; kind?: FailureKind };

/** Whatever the rights, a run has the owner's hooks and MCP servers off, keeps their provider, and leaves no history. */
export interface Headless {
  /** The program's name on the `PATH`. */
  program: string;
  /** Only those that the harness itself can be held to. */
  rights: Rights[];
  /** Whether a read-only run can be given web search. */
  webSearch: boolean;
  /** Whether it tells its cost in time for a cap to hold. */
  capsCost: boolean;
  /** What the owner does when it has no login. */
  login: string;
  /** The model that the owner's settings name. `null` leaves the choice to the harness. */
  model(scope: Scope): string | null;
  /** Why it cannot be held to all this with this model, and what would change that. */
  obstacle?(model: string | null): string | null;
  /** A call that reaches no model and prints JSON which `command` needs. If it fails, the run does not start. */
  inquiry?(job: HarnessRequest, scope: Scope): Command | null;
  command(job: HarnessRequest, scope: Scope, inquired: Record<string, unknown>): Command;
  /** Reads one line of JSON from its output. */
  read(event: Record<string, unknown>): Report[];
}

export function countOf(...values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + (typeof value === 'number' ? value : 0), 0);
}

/** A tool call, told by its first argument that is text: as a rule its command, path or pattern. */
export function toolActivity(name: unknown, input: Record<string, unknown>): Activity {
  const detail = Object.values(input).find((value) => typeof value === 'string') ?? '';
  return { type: 'tool', name: String(name), detail: detail.split('\n', 1)[0] ?? '' };
}

export function failureOfStatus(status: unknown): FailureKind | undefined {
  return status === 401 ? 'not-logged-in' : status === 429 ? 'rate-limited' : undefined;
}
