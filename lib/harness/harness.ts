import type { Machine } from '@/lib/base/machine';
import type { Connector } from './connector';
import type { Headless } from './headless';
import type { Disk, RuleSources } from './rules';
import type { Store } from './store';
import type { Wire } from './wire';

export type { Machine };

/** Where a harness finds skills and commands. In each list the preferred place comes first. */
export interface Places {
  skills: string[];
  commands: string[];
}

/** One project on a machine, or for `null` what the user has for every project. */
export interface Scope extends Machine {
  project: string | null;
  disk: Disk;
}

/** How a harness calls the product during a session. Without this, its history is read and its files are written. */
export interface Hooks {
  wire: Wire;
  connector(): Promise<Connector>;
}

/** How a harness is told to refuse a shell command. */
export interface Permissions {
  file(scope: Scope): string;
  /** The keys of the list of refusals, if that file is JSON. Any other file holds one a line. */
  list?: string[];
  /** The entry that refuses each command that starts with these words. */
  refusing(words: string[]): string;
}

/** All that is known about one harness. Heavy parts load on demand, which keeps them out of the hook bundle. */
export interface Harness extends Partial<Hooks> {
  id: string;
  name: string;
  /** Relative to a project. */
  projectPlaces: Places;
  /** Absolute. */
  userPlaces(machine: Machine): Places;
  /** The rules files of this scope alone: a project's leave out the user's. */
  rules(scope: Scope): RuleSources;
  /** The folders of the plugins that are switched on in this scope. Each may hold `skills` and `commands`. */
  plugins?(scope: Scope): string[];
  permissions?: Permissions;
  /** The line of front matter with which a skill runs only when it is called by name, and costs no context till then. */
  manualSkill?: string;
  /** With no wire: the variables of which it sets at least one in the agent's shell, and none in the owner's. */
  shellMarkers?: string[];
  /** The program and arguments that start a session with this prompt. */
  launch(prompt: string): string[];
  /** Without this, the product never starts the harness itself. */
  headless?(): Promise<Headless>;
  store(): Promise<Store>;
}

export type HookedHarness = Harness & Hooks;

export function hasHooks(harness: Harness): harness is HookedHarness {
  return harness.wire !== undefined && harness.connector !== undefined;
}
