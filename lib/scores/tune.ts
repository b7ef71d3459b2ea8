import { PantryError } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { weekStart } from '@/lib/base/weeks';
import { requireKind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { MIN_SESSIONS, type Tuning, tuningOf } from '@/lib/signals/kinds/tuning';
import { withoutUndone } from '@/lib/signals/outcomes/outcome';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { kindLine } from '@/lib/signals/proposals/outcome-line';

/** Sets a kind's tuning from next Monday on, so that no week mixes two settings. Returns that moment, as ISO. */
export function tuneKind(pantry: Pantry, kind: string, tuning: Tuning): string {
  const { id } = requireKind(pantry.kinds, kind);
  if (!Number.isInteger(tuning.threshold) || tuning.threshold < MIN_SESSIONS) {
    throw new PantryError('usage', `A threshold is a whole number of sessions, and never fewer than ${MIN_SESSIONS}.`);
  }
  const from = iso(weekStart(pantry.now(), 1));
  commitOutcomes(pantry, ({ outcomes }) => {
    const { current, next } = tuningOf(outcomes, id, pantry.now());
    const { threshold, strict } = next ?? current;
    return threshold === tuning.threshold && strict === tuning.strict
      ? []
      : [kindLine(pantry, id, 'tuned', { tuning: { ...tuning, from } })];
  });
  return from;
}

/** Takes back a kind's latest tuning. */
export function undoTuning(pantry: Pantry, kind: string): void {
  const { id } = requireKind(pantry.kinds, kind);
  commitOutcomes(pantry, ({ outcomes }) => {
    const last = withoutUndone(outcomes).findLast((line) => line.kind === id && line.event === 'tuned');
    if (!last) throw new PantryError('refused', `${id} has not been tuned, so there is nothing to undo.`);
    return [kindLine(pantry, id, 'undone', { undoes: last.id })];
  });
}
