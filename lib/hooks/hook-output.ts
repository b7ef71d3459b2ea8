import type { HookEvent, Reply } from '../harness/wire';

/** The reply in the JSON that several harnesses share. It has no other keys: some ignore a reply that does. */
export function sharedHookOutput({ notice, context, denial }: Reply, { name }: HookEvent): object | null {
  if (denial !== undefined) {
    return {
      hookSpecificOutput: { hookEventName: name, permissionDecision: 'deny', permissionDecisionReason: denial },
    };
  }
  if (notice === undefined && context === undefined) return null;
  return {
    systemMessage: notice,
    hookSpecificOutput: context === undefined ? undefined : { hookEventName: name, additionalContext: context },
  };
}

/** The reply as it is, for the product's own plugins. */
export function pluginOutput(reply: Reply): object | null {
  return Object.values(reply).some((value) => value !== undefined) ? reply : null;
}
