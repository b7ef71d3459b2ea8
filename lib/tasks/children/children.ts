import type { HookCall } from '../gate/hook-call';
import { changeState, readState, type Scope, type SessionState } from '../gate/state';
import { checkoutOf } from '../gate/targets';
import { note } from '../gate/track';
import { asksOwner, isDueForArchive } from './rule';
import { hasUnmergedWork } from './unmerged';

/** Notes where a child works, and that one which had stopped is at work again. */
export function onChildAtWork(call: HookCall, child: SessionState, writes: readonly string[]): void {
  const checkouts = [call.location.checkout, ...writes.flatMap((file) => checkoutOf(call.location, file) ?? [])];
  const workedIn = [...new Set(checkouts)].filter((one) => one !== child.checkout && !child.workedIn.includes(one));
  if (workedIn.length > 0 || child.ending) note(call, child, { workedIn, ending: null, archived: false });
}

export function onChildStop(call: HookCall, child: SessionState, report: string | null): void {
  const ending = { at: call.pantry.now(), reported: Boolean(report?.trim()), asksOwner: asksOwner(report ?? '') };
  note(call, child, { ending });
  const parent = child.parent === undefined ? null : readState(call, child.parent);
  if (parent && !parent.children.includes(child.session)) note(call, parent, { children: [child.session] });
}

function isUnmerged({ pantry }: Scope, child: SessionState, parent: SessionState): boolean | null {
  const answers = [child.checkout, ...child.workedIn].map((one) => hasUnmergedWork(pantry, one, parent.checkout));
  if (answers.includes(true)) return true;
  return answers.includes(null) ? null : false;
}

/** The stopped children of a session that the rule says to archive, and that have not been yet. */
export function childrenDue(scope: Scope, parent: SessionState): SessionState[] {
  return parent.children
    .flatMap((id) => readState(scope, id) ?? [])
    .filter((child) => {
      if (child.archived || !child.ending) return false;
      const { reported, asksOwner: waitsOnOwner } = child.ending;
      return isDueForArchive({ reported, waitsOnOwner, unmerged: isUnmerged(scope, child, parent) });
    });
}

export function markArchived(scope: Scope, child: SessionState): void {
  changeState(scope, child, { archived: true });
}
