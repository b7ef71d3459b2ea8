import type { HookCall } from './hook-call';
import type { SessionState, StateChange } from './state';

/** A plan that the owner approved is an agreed definition of done. It opens the gate, whether or not it can be filed. */
export function approval(call: HookCall, state: SessionState, plan: string): StateChange {
  const now = call.pantry.now();
  call.approved ??= { plan, followsAnother: state.approved !== undefined || Boolean(state.outgrown) };
  return {
    approved: true,
    outgrown: null,
    skipping: false,
    askedAt: state.askedAt ?? now,
    openedAt: state.openedAt ?? now,
    // In a scripted run, the harness approves by itself.
    ownerSpoke: !state.scripted,
  };
}
