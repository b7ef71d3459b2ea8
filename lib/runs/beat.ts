// One tick of the unattended loop. It calls no model: a run that it hands out has a process of its own.
import { messageOf, type Problem } from '@/lib/base/errors';
import { MINUTE } from '@/lib/base/time';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readBacklogs, statusOf } from './backlog/backlog';
import { assessMerge } from './merge/facts';
import { landRun, mergedAs } from './merge/land';
import { type DueRole, handOutRoles } from './roles/due';
import { approvalOf } from './state/approvals';
import { type Budget, readBudget } from './state/budget';
import type { Run } from './state/run';
import { launchRun } from './work/launch';
import { planRun, type RunPlan } from './work/plan';

const LOCK_HOLDS_MS = 90 * MINUTE;

type Backlogs = ReturnType<typeof readBacklogs>;

export interface Beat {
  /** The ids of the runs that it lands. */
  lands: string[];
  /** What it hands out, and the run that took it. */
  next: RunPlan | null;
  run: string | null;
  roles: DueRole[];
  /** Why it hands out no item. */
  idle: string | null;
  /** The items and runs that it passed over. */
  skipped: { id: string; reason: string }[];
  budget: Budget;
  problems: Problem[];
}

async function landWhatIsDue(pantry: Pantry, runs: readonly Run[], beat: Beat, acts: boolean): Promise<void> {
  for (const run of runs.toReversed()) {
    try {
      // One that a person has merged only needs to be counted.
      if (!(await mergedAs(pantry, run))) {
        if (run.pullRequest || !pantry.config.runs.policy.unattended) continue;
        const { refusals } = await assessMerge(pantry, run, { isUnattended: true });
        if (refusals.length > 0) throw new Error(refusals.map(({ message }) => message).join(' '));
      }
      if (acts) await landRun(pantry, run, { isUnattended: true });
      beat.lands.push(run.id);
    } catch (error) {
      beat.skipped.push({ id: run.id, reason: messageOf(error) });
    }
  }
}

async function handOutItem(pantry: Pantry, { items, runsOf }: Backlogs, beat: Beat, acts: boolean): Promise<void> {
  for (const item of items.filter((one) => statusOf(one, runsOf(one)) === 'ready')) {
    const { id, project } = item;
    try {
      const request = { id, ...approvalOf(pantry, item), asApproved: true };
      const plan = approvalOf(pantry, item) && (await planRun(pantry, [project], request));
      // Planning reads the file again, so it is the planned item that has to be approved.
      if (!plan || !approvalOf(pantry, plan.item))
        throw new Error(`You have not approved it as it now reads: pantry-signals backlog approve ${id}`);
      if (acts) beat.run = await launchRun(pantry, { project, request, token: plan.token, isUnattended: true });
      beat.next = plan;
      return;
    } catch (error) {
      beat.skipped.push({ id, reason: messageOf(error) });
    }
  }
  beat.idle = 'Nothing is ready.';
}

/**
 * Lands what is due in `projects`, and hands out their first ready item and due roles. Without `acts` it only says what it would do.
 * A run in any project of `all` holds it back.
 */
export function beatOnce(pantry: Pantry, { projects, all }: Record<'projects' | 'all', string[]>, acts: boolean) {
  return withLongLock(pantry, 'beat', async (): Promise<Beat> => {
    const budget = readBudget(pantry);
    const beat: Beat = { lands: [], next: null, run: null, roles: [], idle: null, skipped: [], budget, problems: [] };
    const holder = readBacklogs(pantry, all, []).runs.find(
      ({ status, leasedAt }) => status === 'running' && pantry.now() - Date.parse(leasedAt) < LOCK_HOLDS_MS,
    );
    if (holder) return { ...beat, idle: `${holder.id} is running, and its lock is under 90 minutes old.` };

    const backlogs = readBacklogs(pantry, projects, beat.problems);
    const isInReview = (run: Run) =>
      run.status === 'review' &&
      backlogs.items.some(
        (item) => item.id === run.item && item.project === run.project && statusOf(item, [run]) === 'review',
      );
    await landWhatIsDue(pantry, backlogs.runs.filter(isInReview), beat, acts);
    if (budget.exhausted) return { ...beat, idle: budget.exhausted };
    await handOutItem(pantry, backlogs, beat, acts);
    beat.roles = await handOutRoles(pantry, projects, beat.problems, acts);
    return beat;
  });
}
