import type { MouseEvent } from 'react';
import type { Seen } from '@/lib/signals/proposals/verdict';
import type { Result } from '@/lib/views/result';
import { KeyHint } from '../ui/kbd';
import { toast } from '../ui/toast';
import { reach } from '../ui/use-action';
import { PROPOSAL_KEYS } from './keys';

export interface Step {
  /** "Accepted". */
  done: string;
  /** What it was done to. */
  subject: string;
  act(): Promise<Result<Seen[]>>;
  revert(changed: Seen[]): Promise<Result<Seen[]>>;
}

interface Entry {
  step: Step;
  /** The ids that it changed; `null` if it failed. */
  changed: Promise<string[] | null>;
}

/** One toast is reused, and keeps whatever an update does not overwrite. */
const TOAST_ID = 'last-action';

// These outlive a page, as the toast does, so that undo works after moving on.
const entries: Entry[] = [];
const revisions = new Map<string, string | undefined>();
const listeners = new Set<(id: string) => void>();

async function send(action: () => Promise<Result<Seen[]>>): Promise<string[] | null> {
  const result = await reach(action);
  if (!result.ok) {
    toast.error(result.message, { id: TOAST_ID, description: undefined, action: undefined });
    return null;
  }
  for (const { id, revision } of result.value) revisions.set(id, revision);
  return result.value.map(({ id }) => id);
}

/** Tells `listener` which proposal an undo brought back. Returns how to stop. */
export function onUndone(listener: (id: string) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes back the latest step, after waiting for it if it is still on its way. */
export async function undoLast(): Promise<void> {
  const entry = entries.pop();
  const ids = await entry?.changed;
  if (!entry || !ids) return;
  const undone = await send(() => entry.step.revert(ids.map((id) => ({ id, revision: revisions.get(id) }))));
  if (!undone) return;
  toast.success('Undone', { id: TOAST_ID, description: entry.step.subject, action: undefined });
  for (const listener of listeners) if (ids[0]) listener(ids[0]);
}

/** Carries a step out and offers to undo it. Returns whether it worked. */
export async function perform(step: Step): Promise<boolean> {
  const entry = { step, changed: send(step.act) };
  entries.push(entry);
  if (!(await entry.changed)) {
    if (entries.includes(entry)) entries.splice(entries.indexOf(entry), 1);
    return false;
  }
  const label = (
    <>
      Undo <KeyHint keys={PROPOSAL_KEYS.undo.keys} className="text-muted" />
    </>
  );
  const onClick = (event: MouseEvent) => {
    // Otherwise the toast starts to close, and takes with it whatever is shown in it next.
    event.preventDefault();
    if (event.detail <= 1) void undoLast();
  };
  toast.success(step.done, { id: TOAST_ID, description: step.subject, action: { label, onClick } });
  return true;
}
