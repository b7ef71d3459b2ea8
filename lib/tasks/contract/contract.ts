import * as z from 'zod/mini';

export const contractSchema = z.object({
  goal: z.string(),
  /** Such as `fix`, `feature` or `docs`. The routing table groups by it. */
  type: z.nullable(z.string()),
  /** Shell commands. They are data everywhere but in `task verify`. */
  checks: z.array(z.string()),
  /** Conditions that no command decides. */
  criteria: z.array(z.string()),
  constraints: z.array(z.string()),
  /** The paths that the work may touch. None means any. */
  scope: z.array(z.string()),
  outOfScope: z.array(z.string()),
  /** The route: each guide that applies with its reason, or that none does. It informs, and decides nothing. */
  guides: z.optional(z.array(z.string())),
});

/** A definition of done: what a plan's `done:` section says. */
export type Contract = z.infer<typeof contractSchema>;

export function emptyContract(): Contract {
  return { goal: '', type: null, checks: [], criteria: [], constraints: [], scope: [], outOfScope: [] };
}

const FILLER =
  /^(to ?do|tb[acd]|fixme|xx+|n ?a|none|null|nil|nothing|empty|pending|unknown|later|wip|placeholder|done|yes|no|not yet|true|false|(to be|not yet|not) (agreed|decided|defined|determined|done|filled in|set|written)|fill (\w+ )?(in|out)( \w+)?)$/;
const REMINDER = /^(TODO|TBD|FIXME|PLACEHOLDER)\b|^(todo|tbd|Todo)\s*[:(–—-]/;
const BLANK_TO_FILL = /^(<[^<>]*>|\{\{.*\}\}|\[[^\]]*\]|\([^()]*\))$/;

/** Whether the text only holds the place for an answer: `TODO`, `…`, `<the goal>` and the like. */
export function isPlaceholder(text: string): boolean {
  const bare = text.replace(/^[\s*_`"']+|[\s*_`"'.]+$/g, '');
  const words = (bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
  return words === '' || FILLER.test(words) || REMINDER.test(bare) || BLANK_TO_FILL.test(bare);
}
