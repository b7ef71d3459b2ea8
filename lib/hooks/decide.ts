// What happens at each moment of a session, whichever harness it runs in.

import { statusLine } from '@/lib/scores/status/line';
import { childrenDue, markArchived, onChildAtWork, onChildStop } from '@/lib/tasks/children/children';
import { onOwnerSpoke, onPrompt, onShell, onWrite } from '@/lib/tasks/gate/gate';
import type { Visit } from '@/lib/tasks/gate/hook-call';
import type { ShellEffects } from '@/lib/tasks/gate/shell/effects';
import { readState, type SessionState, topOf } from '@/lib/tasks/gate/state';
import { note, track } from '@/lib/tasks/gate/track';
import type { Action, HookEvent, Reply } from '../harness/wire';
import { leaveCallNote } from './calls';
import { startCloseHarvest } from './close-harvest';

/** A compaction and a child's start both come in the middle of the owner's session. */
export function isOwnersStart(event: HookEvent): boolean {
  return event.type === 'start' && event.source !== 'compact' && event.parent === undefined;
}

function childrenToArchive(visit: Visit, parent: SessionState | null): string[] | undefined {
  if (!parent || visit.harness.wire.archives !== 'in-session') return undefined;
  const due = childrenDue(visit, parent);
  for (const child of due) markArchived(visit, child);
  return due.length > 0 ? due.map(({ session }) => session) : undefined;
}

function beforeTool(visit: Visit, action: Action, { writes }: ShellEffects): Reply {
  const state = track(visit);
  const denial = onWrite(visit, state, writes);
  if (denial !== undefined) return { denial };
  visit.attempt(() => {
    if (state.parent !== undefined) onChildAtWork(visit, state, writes);
    if (action.type === 'shell') onShell(visit, state, 'began');
    if (action.type !== 'other') return;
    const caller = { session: topOf(visit, state).session, harness: state.harness, checkout: visit.location.checkout };
    leaveCallNote(visit.pantry, action.tool, action.input, caller);
  });
  return {};
}

function close(visit: Visit): Reply {
  const state = visit.attempt(() => track(visit));
  // Some harnesses report one close several times.
  if (state?.closed) return {};
  if (state) note(visit, state, { closed: true });
  visit.attempt(() => startCloseHarvest(visit.pantry));
  return { archive: childrenToArchive(visit, state ?? null) };
}

/** Everything but lessons. Throws if the session's state or plan cannot be read. */
export function decide(visit: Visit, effects: ShellEffects): Reply {
  const { event } = visit;
  switch (event.type) {
    case 'start':
      visit.attempt(() => track(visit));
      return isOwnersStart(event) ? { notice: statusLine(visit.pantry) } : {};
    case 'prompt': {
      const state = track(visit);
      if (state.parent !== undefined) onChildAtWork(visit, state, []);
      return state.parent === undefined && event.text !== '' ? { context: onPrompt(visit, state, event.text) } : {};
    }
    case 'before-tool':
      return beforeTool(visit, event.action, effects);
    case 'after-tool':
      if (event.action.type === 'shell') onShell(visit, track(visit), 'ended');
      if (event.action.type === 'question' && !event.failed) onOwnerSpoke(visit, track(visit));
      return {};
    case 'child-stop':
      onChildStop(visit, track(visit), event.report);
      return { archive: childrenToArchive(visit, event.parent === undefined ? null : readState(visit, event.parent)) };
    case 'close':
      return close(visit);
  }
}
