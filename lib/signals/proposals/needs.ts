import type { Change } from './change';

/** What a proposal needs in place of `apply`, or `null` if it has something to write. */
export function needsOf(id: string, change: Change): string | null {
  const usePrompt = `Use the prompt: pantry-signals prompt ${id}`;
  if (change.type === 'hook') return `No change is known that would end this: its cause has to be found. ${usePrompt}`;
  if (change.type === 'use-existing' && change.what === 'rule')
    return `You have this rule already. It needs rewording, or a check that holds it. ${usePrompt}`;
  if (change.type === 'tidy-step' && change.coveredBy)
    return 'There is nothing to write: tidy already does this. Run: pantry-signals tidy';
  return null;
}
