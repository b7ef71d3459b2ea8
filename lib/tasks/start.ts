import { PantryError } from '../errors/errors';
import { oneLine } from '../files/markdown';
import { readText } from '../files/text';
import { writeFile } from '../files/write';
import type { Pantry } from '../pantry/pantry';
import { redactText } from '../privacy/redact';
import type { Location } from '../projects/locate';
import { type Contract, isPlaceholder } from './contract';
import { ensurePlan } from './plan-file';
import { withContract } from './write-contract';

export interface StartInput extends Partial<Contract> {
  session: string;
  goal: string;
}

export interface Started {
  session: string;
  /** The plan's file. */
  plan: string;
  contract: Contract;
  /** What the caller should be told, one sentence each. */
  warnings: string[];
}

/** Writes the session's definition of done, in place of any earlier one. It runs none of the checks. */
export async function startTask(pantry: Pantry, location: Location, input: StartInput): Promise<Started> {
  if (isPlaceholder(input.goal)) throw new PantryError('usage', 'The goal is a placeholder. Say what will be true.');
  const clean = (text: string) => oneLine(redactText(pantry, text));
  const contract: Contract = {
    goal: clean(input.goal),
    type: input.type ? clean(input.type).toLowerCase() : null,
    checks: input.checks ?? [],
    criteria: (input.criteria ?? []).map(clean),
    constraints: (input.constraints ?? []).map(clean),
    scope: (input.scope ?? []).map(clean),
    outOfScope: (input.outOfScope ?? []).map(clean),
  };
  const plan = ensurePlan(pantry, location, input.session);
  writeFile(plan, withContract(readText(plan) ?? '', contract));
  return { session: input.session, plan, contract, warnings: [] };
}
