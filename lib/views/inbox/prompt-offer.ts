import type { Pantry } from '@/lib/core/pantry/pantry';
import { launchCommand } from '@/lib/signals/prompt/launch';
import { promptFor } from '@/lib/signals/prompt/prompt';
import { requireProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';

export interface PromptOffer {
  prompt: string;
  /** The harness in which the pattern came up most is first. */
  launches: { harness: string; name: string; command: string }[];
}

export function offerPrompt(pantry: Pantry, id: string): PromptOffer {
  const proposal = requireProposal(logDueOutcomes(pantry), id);
  const sightingsIn = (harness: string) => proposal.evidence.filter((sighting) => sighting.harness === harness).length;
  const launches = pantry.harnesses
    .toSorted((a, b) => sightingsIn(b.id) - sightingsIn(a.id))
    .map(({ id: harness, name }) => ({ harness, name, command: launchCommand(pantry, proposal, harness) }));
  return { prompt: promptFor(pantry, proposal), launches };
}
