// What the gate says to the agent. Some harnesses never tell an agent its session id, so each text carries it.

import { shellWord } from '@/lib/base/shell/quote';
import { launcherCommand } from '@/lib/core/pantry/launcher';
import { TOOLS } from '@/lib/core/pantry/registered-names';
import { LIMITS } from './shell/effects';

export const GATE_VARIABLE = 'PANTRY_SIGNALS_GATE';

/** The ledger's words for these events never vary, so that their signals group. */
export const SKIPPED_PATTERN = 'Skipped the definition of done';
export const WROTE_PAST_PATTERN = 'Wrote to the project before a definition of done';

const OFF_SWITCH = `The owner can turn the gate off with ${GATE_VARIABLE}=off in the environment, or with "gate": {"enabled": false} (the key gate.enabled) in config.json or .pantry-signals.json.`;

const FINISHED =
  'Your last goal is finished, and does not cover this request. If this only follows it up, do not ask the owner.';

export interface Addressee {
  home: string;
  session: string;
  checkout: string;
  /** The session's plan, which need not exist yet. */
  plan: string;
  scripted: boolean;
  /** Its last goal is finished, and the owner has asked for something else. */
  hadDone: boolean;
}

function startCommand({ home, session }: Addressee): string {
  return `${launcherCommand(home)} task start --session ${shellWord(session)} --goal "<goal>"`;
}

function waysToWrite(to: Addressee): string {
  const { session, checkout, plan } = to;
  return `Record it in one of these ways:
- run: ${startCommand(to)} --check "<command>" --constraint "<constraint>" --out-of-scope "<path>" (only --goal is required)
- call the MCP tool ${TOOLS.taskStart} with session ${JSON.stringify(session)} and project ${JSON.stringify(checkout)}
- write it after "done:" in ${plan}`;
}

function whatToDo({ scripted }: Addressee): string {
  const parts = 'the goal, checks that a command can run, constraints, and what is out of scope';
  return scripted
    ? `This is a scripted run, so do not wait for an answer: write your own definition of done, the finish line (${parts}), and go on.`
    : `If the request is small and clear, record a one-line goal and go on, without asking the owner. Only if the work is large or unclear, first agree a definition of done with the owner: ${parts}. Ask all your questions in one batch. A plan that the owner approves in plan mode counts, with nothing to record. If nobody is there to answer, write it yourself.`;
}

export function instruction(to: Addressee): string {
  return `${to.hadDone ? `${FINISHED} ` : ''}${whatToDo(to)}\n${waysToWrite(to)}\nEdits in this project are refused until then. Reading is free, and a question that needs no edit needs no definition of done.`;
}

export function reminder(to: Addressee): string {
  return `If this is a new request that needs edits, and no part of your last goal, record it first, without asking the owner: ${startCommand(to)} --new`;
}

export function refusal(to: Addressee, skipPhrase: string | undefined): string {
  const skip = skipPhrase && !to.scripted ? `The owner can skip this for one ask by typing "${skipPhrase}". ` : '';
  return `Edit refused: ${to.hadDone ? 'this request' : 'this session'} has no definition of done yet. ${whatToDo(to)}\n${waysToWrite(to)}\nThen make the edit again. ${skip}${OFF_SWITCH}`;
}

export const TOO_LARGE = `This command expands to more than ${LIMITS.characters / 1e6} million characters, ${LIMITS.words / 1000} thousand words or ${LIMITS.depth} levels, too many to tell what it writes, so it counts as an edit. Split it up.`;

export function cannotTell(cause: string): string {
  return `Edit refused: the pantry-signals gate cannot read its state, so it cannot tell whether there is a definition of done. Cause: ${cause}\nTell the owner. ${OFF_SWITCH}`;
}
