// The demo has no login, so any account on the machine can drive it. Whatever takes a path from a request, or
// starts a program other than through `runProcess`, calls this first.
import { PantryError } from '../errors';
import type { Machine } from '../machine';
import { isInside } from './names';

export function isDemo(env: Machine['env']): boolean {
  return env.PANTRY_SIGNALS_DEMO === '1';
}

/** Throws in the demo if it is about to run anything, or to touch a path outside its own folder. */
export function guardDemo(env: Machine['env'], aboutTo: { run: string } | { touch: string }): void {
  if (!isDemo(env)) return;
  if ('run' in aboutTo) throw new PantryError('refused', 'The demo runs no commands. Your own dashboard does.');
  if (!env.HOME || !isInside(env.HOME, aboutTo.touch))
    throw new PantryError('refused', 'The demo touches nothing outside its own folder.');
}
