import { assess } from './assess';
import { type Briefing, briefingOf } from './briefing';
import { cleanLine, cleanLines } from './clean';
import { nextStepOf } from './next-step';
import type { OpenTask } from './open';
import { contractId } from './receipt';
import { recordFact } from './record-fact';
import { placeOf, readTree } from './tree';

/** All that the maker contributes. Branch, commit and check results come from git and the receipt. */
export interface HandoffInput {
  next?: string;
  tried?: string[];
  confirmed?: string[];
  guesses?: string[];
}

export async function handOff(open: OpenTask, input: HandoffInput): Promise<Briefing> {
  const { pantry, location, task } = open;
  const tree = await readTree(pantry, location);
  const handedOff = recordFact(open, {
    event: 'handoff',
    ...placeOf(tree),
    contractId: contractId(task.contract),
    next: (await cleanLine(open, input.next)) ?? nextStepOf(task, assess(task, tree.fingerprint, pantry.now())),
    tried: await cleanLines(open, input.tried),
    confirmed: await cleanLines(open, input.confirmed),
    guesses: await cleanLines(open, input.guesses),
  });
  return briefingOf(handedOff, tree);
}
