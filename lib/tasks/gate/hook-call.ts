import type { Connection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import type { Harness } from '@/lib/harness/harness';
import type { HookEvent } from '@/lib/harness/wire';
import type { TaskPlan } from '../contract/plan-file';
import type { Scope } from './state';

/** One run of a hook, in a project that opted in. */
export interface HookCall extends Scope {
  harness: Harness;
  event: HookEvent;
  location: Location;
  connection: Connection;
  /** The plans read so far, by session. */
  plans: Map<string, TaskPlan | null>;
  /** The plan that this run saw approved, which is still to be filed as a task. */
  approved?: { plan: string; followsAnother: boolean };
  /** Runs a part whose failure must not stop the session, or the other parts. A failure is logged. */
  attempt<T>(part: () => T): T | undefined;
}
