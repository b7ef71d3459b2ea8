// The run belongs to the server: it goes on over a reload, and every tab sees the same one.
import { messageOf, PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Agreed, NOTHING_YET, type RefineRun, type RefinerView, type RunState } from '@/lib/views/refine';
import { inChild } from './child';

/** Next loads a module once for pages and once for actions. */
const shared = globalThis as { refining?: { run: RefineRun; stop: AbortController } };

/** The one under way, or the last until its summary has been seen. */
export function currentRun(): RefineRun | null {
  return shared.refining ? { ...shared.refining.run } : null;
}

/** Only one packet waits for an answer at a time. */
export function requireNoRun(): void {
  if (shared.refining && shared.refining.run.status !== 'over')
    throw new PantryError('conflict', 'Refine is running already. Wait for it, or stop it.');
}

export function startRun(pantry: Pantry, refiner: RefinerView, agreed: Agreed): RefineRun {
  requireNoRun();
  const run: RefineRun = {
    ...NOTHING_YET,
    refiner,
    project: agreed.project,
    proposal: agreed.proposal,
    status: 'running',
  };
  const stop = new AbortController();
  shared.refining = { run, stop };
  const failed = (error: unknown): Pick<RunState, 'failure'> => ({
    failure: stop.signal.aborted ? { kind: 'stopped', message: '' } : { kind: 'other', message: messageOf(error) },
  });
  void inChild(
    pantry,
    'run',
    { refiner, agreed },
    { signal: stop.signal, onProgress: (now) => Object.assign(run, now) },
  )
    .catch(failed)
    .then((last) => Object.assign(run, last, { status: 'over' }));
  return { ...run };
}

export function stopRun(): void {
  if (shared.refining?.run.status !== 'running') return;
  shared.refining.run.status = 'stopping';
  shared.refining.stop.abort();
}

export function dismissRun(): void {
  if (shared.refining?.run.status === 'over') shared.refining = undefined;
}
