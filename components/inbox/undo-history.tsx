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
  changed: Promise<Result<Seen[]>>;
  isBeingUndone?: boolean;
}

/** One toast is reused, and keeps whatever an update does not overwrite. */
const TOAST_ID = 'last-action';

// These outlive a page, as the toast does, so that undo works after moving on.
const entries: Entry[] = [];
const revisions = new Map<string, string | undefined>();
const listeners = new Set<(id: string) => void>();

/** Trying again would meet the same answer. */
const FINAL = ['conflict', 'refused', 'not-found'];

async function send(action: () => Promise<Result<Seen[]>>): Promise<Result<Seen[]>> {
  const result = await reach(action);
  if (result.ok) for (const { id, revision } of result.value) revisions.set(id, revision);
  else toast.error(result.message, { id: TOAST_ID, description: undefined, action: undefined });
  return result;
}

/** Tells `listener` which proposal an undo brought back. Returns how to stop. */
export function onUndone(listener: (id: string) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes back the latest step, after waiting for it if it is still on its way. If that fails, it stays the latest. */
export async function undoLast(): Promise<void> {
  const entry = entries.findLast(({ isBeingUndone }) => !isBeingUndone);
  if (!entry) return;
  entry.isBeingUndone = true;
  const changed = await entry.changed;
  if (!changed.ok) return;
  const undone = await send(() =>
    entry.step.revert(changed.value.map(({ id }) => ({ id, revision: revisions.get(id) }))),
  );
  entry.isBeingUndone = false;
  if (undone.ok || FINAL.includes(undone.code ?? '')) entries.splice(entries.indexOf(entry), 1);
  if (!undone.ok) return;
  toast.success('Undone', { id: TOAST_ID, description: entry.step.subject, action: undefined });
  const [first] = changed.value;
  for (const listener of listeners) if (first) listener(first.id);
}

/** Carries a step out and offers to undo it. */
export async function perform(step: Step): Promise<Result<Seen[]>> {
  const entry = { step, changed: send(step.act) };
  entries.push(entry);
  const result = await entry.changed;
  if (!result.ok) {
    entries.splice(entries.indexOf(entry), 1);
    return result;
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
  return result;
}
