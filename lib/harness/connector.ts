import type { Machine } from './harness';

/** The stable entry to the product that harnesses are given, in place of the install's own path. */
export interface Launcher {
  /** The program and its first arguments. */
  argv: [string, ...string[]];
  /** A shell line that runs one harness's hook, and succeeds in silence once the launcher is gone. */
  hookCommand(harness: string): string;
}

/** The project and machine that a harness is being connected to. */
export interface Site extends Machine {
  /** The main checkout. */
  project: string;
  packageRoot: string;
  launcher: Launcher;
  /** Whether git tracks this file, in which case it must not be given a path of this machine. */
  isTracked(file: string): boolean;
}

/** The product's entries in one file. Both functions take and give text with `\n` line ends. */
export interface Registration {
  /** Absolute. */
  file: string;
  /** What the entries are, for the owner: "hooks", "MCP server". */
  holds: string;
  /** Whether the entries serve every project, so that they stay while any project is connected. */
  userWide: boolean;
  /** The text with the entries in it; the same text if they are there. An empty text stands for a new file. */
  add(text: string): string;
  /** The text without the entries; empty if nothing else is left. */
  remove(text: string): string;
}

/** One registered hook, as the harness would run it. */
export interface Probe {
  /** The harness's own name for the event. */
  event: string;
  /** A shell line, or a program and its arguments. */
  command: string | [string, ...string[]];
  payload: object;
}

/** Something that the owner has to do in the harness itself. */
export interface PendingStep {
  what: string;
  fix: string;
}

export const CAPABILITIES = [
  ['gate', 'Refuses edits'],
  ['startLine', 'Start line'],
  ['closeHarvest', 'Harvest at close'],
  ['lessons', 'Lessons'],
  ['scripted', 'Knows a scripted run'],
  ['forks', 'Follows a fork'],
  ['children', 'Archives children'],
] as const;

/** A capability is there in full, or has a gap that a few words describe. */
export type Support = true | { partly: string } | { never: string };

/** The part of an adapter that `init`, `uninstall`, `doctor` and the harvest use. */
export interface Connector {
  /** The program's name on the `PATH`. */
  program: string;
  /** The release that the adapter was last run against. */
  versionTried: string;
  capabilities: Record<(typeof CAPABILITIES)[number][0], Support>;
  /** Files or folders whose presence shows that the owner uses this harness. */
  traces(site: Site): string[];
  /** In the order in which they are safe to write. They are removed in the opposite order. */
  registrations(site: Site): Registration[];
  /** Places where an earlier `init` may have put entries that no longer belong there. */
  formerRegistrations?(site: Site): Registration[];
  probes(site: Site): Probe[];
  pendingSteps(site: Site): PendingStep[];
  /** For a wire that archives `at-harvest`. Throws if the harness would not do it. */
  archive?(child: string, machine: Machine): Promise<void>;
}
