import type { Scope } from '../gate/state';
import type { Harness } from '../harness/harness';
import type { HookEvent } from '../harness/wire';
import type { Connection } from '../projects/connection';
import type { Location } from '../projects/locate';
import type { Plan } from '../tasks/plan-file';

/** One run of a hook, in a project that opted in. */
export interface Visit extends Scope {
  harness: Harness;
  event: HookEvent;
  location: Location;
  connection: Connection;
  /** The plans read so far, by session. */
  plans: Map<string, Plan | null>;
  /** Runs a part whose failure must not stop the session, or the other parts. A failure is logged. */
  attempt<T>(part: () => T): T | undefined;
}
