import path from 'node:path';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { checkoutRecord, recordAt } from '@/lib/core/record/record';
import { findPlan, planName } from '../contract/plan-file';
import { isOutOfReach } from '../state/record-fact';
import { knownLineage } from '../state/sessions';

function plansFolder(pantry: Pantry, location: Location): string {
  try {
    return recordAt(pantry, location).plans;
  } catch (error) {
    // Before `init` the record is in the data folder, which a sandbox does not let a command write.
    if (isOutOfReach(error)) return checkoutRecord(pantry, location).plans;
    throw error;
  }
}

/** The file in which a session takes up a task: the plan that it has, or the place for a new one. */
export function planFileFor(pantry: Pantry, location: Location, session: string): string {
  const existing = findPlan(pantry, location, session)?.file;
  const startedAt = knownLineage(pantry, location, session)[0]?.startedAt ?? pantry.now();
  return existing ?? path.join(plansFolder(pantry, location), planName(session, startedAt));
}
