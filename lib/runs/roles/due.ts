// The roles that `beat` hands out. Their turns are taken one at a time, in a process of their own.
import { once } from 'node:events';
import { messageOf, type Problem } from '@/lib/base/errors';
import { HOUR, iso } from '@/lib/base/time';
import { isMarked } from '@/lib/core/config/config';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readBudget } from '../state/budget';
import { spawnDetached } from '../work/launch';
import { endTurn, newTurn, takeTurn } from './engine';
import { logRole, readRoleLog, type Turn, wasTaken } from './log';
import { planRole, type RolePlan } from './plan';
import { loadRoles, periodOf, type Role } from './role';

const AFTER_FAILURE_MS = 2 * HOUR;
const IDLE_LOGGED_EVERY_MS = 12 * HOUR;

export interface DueRole {
  role: string;
  project: string;
  harness: string;
}

/** The plan of a role that is on, has waited long enough, and has something to look at. With `acts`, why not is logged. */
async function planIfDue(pantry: Pantry, project: string, role: Role, acts: boolean): Promise<RolePlan | null> {
  const { on, turns, lastSign } = readRoleLog(pantry, project, role.name);
  const age = ({ at }: { at: string }) => pantry.now() - Date.parse(at);
  const isRecent = (turn: Turn) => age(turn) < (wasTaken(turn) ? periodOf(role) : AFTER_FAILURE_MS);
  if (!on || isMarked(pantry, project, 'private') || turns.some(isRecent)) return null;
  try {
    const plan = await planRole(pantry, project, role, { isUnattended: true });
    if (typeof plan !== 'string') return plan;
    if (acts && (lastSign?.type !== 'idle' || age(lastSign) > IDLE_LOGGED_EVERY_MS))
      logRole(pantry, project, { type: 'idle', at: iso(pantry.now()), role: role.name });
    return null;
  } catch (error) {
    if (!acts) throw error;
    await endTurn(pantry, project, newTurn(pantry, role), 'unread', messageOf(error));
    pantry.afterCommit?.(pantry);
    throw error;
  }
}

export async function handOutRoles(pantry: Pantry, projects: readonly string[], problems: Problem[], acts: boolean) {
  const due: DueRole[] = [];
  const roles = loadRoles(pantry, problems);
  for (const project of projects) {
    for (const role of roles) {
      try {
        const plan = await planIfDue(pantry, project, role, acts);
        if (plan) due.push({ role: role.name, project, harness: plan.offer.harness });
      } catch (error) {
        problems.push({ path: project, reason: `The role ${role.name} cannot run. ${messageOf(error)}` });
      }
    }
    if (!acts || due.at(-1)?.project !== project) continue;
    const child = spawnDetached(pantry, ['role', `--due=${project}`], 'ignore');
    await once(child, 'spawn');
    child.unref();
  }
  return due;
}

/** Each is looked at again under the lock, so two beats never take one turn twice or pass the budget. */
export async function takeDueTurns(open: () => Pantry, project: string): Promise<void> {
  for (const role of loadRoles(open(), [])) {
    await withLongLock(open(), 'roles', async () => {
      // The owner may have changed the config during the turn before.
      const pantry = open();
      if (readBudget(pantry).exhausted || isMarked(pantry, project, 'excluded')) return;
      // Why it could not be planned is in its log.
      const plan = await planIfDue(pantry, project, role, true).catch(() => null);
      if (plan) await takeTurn(pantry, plan);
    });
  }
}
