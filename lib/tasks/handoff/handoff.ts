import { cleanLine, cleanLines } from '../state/clean';
import type { OpenTask } from '../state/open';
import { contractId } from '../state/receipt';
import { recordFact } from '../state/record-fact';
import { placeOf, readTree } from '../state/tree';
import { assess } from '../verify/assess';
import { nextStepOf } from '../verify/next-step';
import { type Briefing, briefingOf } from './briefing';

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
