// What happens at each moment of a session, whichever harness it runs in.

import { statusLine } from '@/lib/scores/status/line';
import { childrenDue, markArchived, onChildAtWork, onChildStop } from '@/lib/tasks/children/children';
import { onCommandPassed, onOwnerSpoke, onPrompt, onShell, onWrite } from '@/lib/tasks/gate/gate';
import type { HookCall } from '@/lib/tasks/gate/hook-call';
import type { ShellEffects } from '@/lib/tasks/gate/shell/effects';
import { readState, type SessionState, topOf } from '@/lib/tasks/gate/state';
import { TOO_LARGE } from '@/lib/tasks/gate/texts';
import { note, track } from '@/lib/tasks/gate/track';
import type { Action, HookEvent, Reply } from '../harness/wire';
import { leaveCallNote } from './calls';
import { startCloseHarvest } from './close-harvest';

/** A compaction and a child's start both come in the middle of the owner's session. */
export function isOwnersStart(event: HookEvent): boolean {
  return event.type === 'start' && event.source !== 'compact' && event.parent === undefined;
}

function childrenToArchive(call: HookCall, parent: SessionState | null): string[] | undefined {
  if (!parent || call.harness.wire?.archives !== 'in-session') return undefined;
  const due = childrenDue(call, parent);
  for (const child of due) markArchived(call, child);
  return due.length > 0 ? due.map(({ session }) => session) : undefined;
}

function beforeTool(call: HookCall, action: Action, { writes, isTooLarge }: ShellEffects): Reply {
  const state = track(call);
  const denial = onWrite(call, state, isTooLarge ? [call.location.checkout] : writes);
  if (denial !== undefined) return { denial: isTooLarge ? `${TOO_LARGE}\n${denial}` : denial };
  call.attempt(() => {
    if (state.parent !== undefined) onChildAtWork(call, state, writes);
    if (action.type === 'shell') onShell(call, state, 'began');
    if (action.type !== 'other') return;
    const caller = { session: topOf(call, state).session, harness: state.harness, checkout: call.location.checkout };
    leaveCallNote(call.pantry, action.tool, action.input, caller);
  });
  return {};
}

function afterTool(call: HookCall, { action, failed, approvedPlan }: HookEvent & { type: 'after-tool' }): void {
  if (action.type !== 'shell' && action.type !== 'question' && approvedPlan === undefined) return;
  const state = track(call);
  if (action.type === 'shell') onShell(call, state, 'ended');
  if (action.type === 'shell' && !failed) onCommandPassed(call, state, action.command);
  if (action.type === 'question' && !failed) onOwnerSpoke(call, state);
}

function close(call: HookCall): Reply {
  const state = call.attempt(() => track(call));
  // Some harnesses report one close several times.
  if (state?.closed) return {};
  if (state) note(call, state, { closed: true });
  call.attempt(() => startCloseHarvest(call.pantry));
  return { archive: childrenToArchive(call, state ?? null) };
}

/** Everything but lessons. Throws if the session's state or plan cannot be read. */
export function decide(call: HookCall, effects: ShellEffects): Reply {
  const { event } = call;
  switch (event.type) {
    case 'start':
      call.attempt(() => track(call));
      return isOwnersStart(event) ? { notice: statusLine(call.pantry) } : {};
    case 'prompt': {
      const state = track(call);
      if (state.parent !== undefined) onChildAtWork(call, state, []);
      return state.parent === undefined && event.text !== '' ? { context: onPrompt(call, state, event.text) } : {};
    }
    case 'before-tool':
      return beforeTool(call, event.action, effects);
    case 'after-tool':
      afterTool(call, event);
      return {};
    case 'child-stop':
      onChildStop(call, track(call), event.report);
      return { archive: childrenToArchive(call, event.parent === undefined ? null : readState(call, event.parent)) };
    case 'close':
      return close(call);
  }
}
