import type { Contract } from '../contract/contract';
import { type CheckResult, type Fact, factsOf } from '../contract/facts';
import type { OpenTask } from '../state/open';
import { type Block, knowledgeOf, triedOf } from '../state/progress';
import type { Tree } from '../state/tree';
import { assess, type TaskState } from '../verify/assess';
import { nextStepOf } from '../verify/next-step';
import { resumePrompt } from './resume-prompt';

/** What the next session needs to know. A handoff and a resume both print it. */
export interface Briefing {
  session: string;
  plan: string;
  state: TaskState;
  contract: Contract;
  branch: string | null;
  commit: string | null;
  /** From the latest receipt, and why it no longer counts, if it does not. */
  results: CheckResult[];
  stale: string[];
  block: Block | null;
  next: string;
  tried: string[];
  confirmed: string[];
  guesses: string[];
  resumePrompt: string;
}

/** The step that the last handoff names, unless the checks have run since. */
export function handedOffStep(facts: readonly Fact[]): string | undefined {
  const handoff = factsOf(facts, 'handoff').at(-1);
  const receipt = factsOf(facts, 'receipt').at(-1);
  return handoff && handoff.seq > (receipt?.seq ?? 0) ? handoff.next : undefined;
}

export function briefingOf({ pantry, location, session, task }: OpenTask, tree: Tree): Briefing {
  const assessment = assess(task, tree.fingerprint, pantry.now());
  const { state, receipt, stale, block } = assessment;
  return {
    session,
    plan: task.plan,
    state,
    contract: task.contract,
    branch: tree.branch,
    commit: tree.commit,
    results: receipt?.results ?? [],
    stale,
    block,
    next: handedOffStep(task.facts) ?? nextStepOf(task, assessment),
    tried: triedOf(task),
    ...knowledgeOf(task),
    resumePrompt: resumePrompt(pantry, task, { checkout: location.checkout, branch: tree.branch }),
  };
}
