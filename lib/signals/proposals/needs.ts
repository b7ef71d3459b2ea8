import type { Change } from './change';

/** Why `apply` has nothing to write, or `null` if it has. */
export function whyNothingToWrite(change: Change): string | null {
  if (change.type === 'hook') return 'No change is known that would end this: its cause has to be found.';
  if (change.type === 'use-existing' && change.what === 'rule')
    return 'You have this rule already. It needs rewording, or a check that holds it.';
  if (change.type === 'tidy-step' && change.coveredBy) return 'There is nothing to write: tidy already does this.';
  return null;
}

/** The same, with the command to run in place of `apply`. */
export function needsOf(id: string, change: Change): string | null {
  const why = whyNothingToWrite(change);
  const next = change.type === 'tidy-step' ? 'Run: pantry-signals tidy' : `Use the prompt: pantry-signals prompt ${id}`;
  return why && `${why} ${next}`;
}
