import type { Scope } from '../gate/state';
import type { Harness } from '../harness/harness';
import type { HookEvent } from '../harness/wire';
import type { Connection } from '../projects/connection';
import type { Location } from '../projects/locate';

/** One run of a hook, in a project that opted in. */
export interface Visit extends Scope {
  harness: Harness;
  event: HookEvent;
  location: Location;
  connection: Connection;
  /** Runs a part whose failure must not stop the session, or the other parts. A failure is logged. */
  attempt<T>(part: () => T): T | undefined;
}
