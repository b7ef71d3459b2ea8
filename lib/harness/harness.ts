import type { Machine } from '@/lib/base/machine';
import type { Connector } from './connector';
import type { Store } from './store';
import type { Wire } from './wire';

export type { Machine };

/** Where a harness finds skills, commands and standing rules. In each list the preferred place comes first. */
export interface Places {
  skills: string[];
  commands: string[];
  rules: string[];
}

/** All that is known about one harness. Heavy parts load on demand, which keeps them out of the hook bundle. */
export interface Harness {
  id: string;
  name: string;
  /** Relative to a project. */
  projectPlaces: Places;
  /** Absolute. */
  userPlaces(machine: Machine): Places;
  /** The program and arguments that start a session with this prompt. */
  launch(prompt: string): string[];
  wire: Wire;
  connector(): Promise<Connector>;
  store(): Promise<Store>;
}
