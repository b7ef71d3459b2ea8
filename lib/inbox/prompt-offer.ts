import type { Pantry } from '../pantry/pantry';
import { launchCommand } from '../prompt/launch';
import { promptFor } from '../prompt/prompt';
import { requireProposal } from '../proposals/list';
import { settle } from '../proposals/settle';

export interface PromptOffer {
  prompt: string;
  /** The harness in which the pattern came up most is first. */
  launches: { harness: string; name: string; command: string }[];
}

export function offerPrompt(pantry: Pantry, id: string): PromptOffer {
  const proposal = requireProposal(settle(pantry), id);
  const sightingsIn = (harness: string) => proposal.evidence.filter((sighting) => sighting.harness === harness).length;
  const launches = pantry.harnesses
    .toSorted((a, b) => sightingsIn(b.id) - sightingsIn(a.id))
    .map(({ id: harness, name }) => ({ harness, name, command: launchCommand(pantry, proposal, harness) }));
  return { prompt: promptFor(pantry, proposal), launches };
}
