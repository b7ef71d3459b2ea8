// The rules of a task, as pure functions of its facts.
import { oneLine } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import { type CheckResult, type Fact, type FailureClass, factsOf, type Receipt } from '../contract/facts';
import type { Task } from './load';
import { checkKey, describeResult, failuresIn, outcomeOf } from './receipt';

export const MAX_FAILED_CYCLES = 3;
const MAX_SESSIONS = 5;
const MAX_CAUSE_LENGTH = 120;

export interface Block {
  class: FailureClass;
  evidence: string;
  at: string;
}

export interface Progress {
  /** The latest. */
  receipt: Receipt | null;
  /** Since the last pass, or the last `task reopen`. */
  failedCycles: Receipt[];
  block: Block | null;
  /** Checks that failed and then left the contract, which the owner has not accepted. */
  dropped: CheckResult[];
}

export function describeFailure(receipt: Receipt): string {
  return failuresIn(receipt)
    .map((result) => `${oneLine(result.command)} ${describeResult(result)}`)
    .join('; ');
}

function droppedChecks({ facts, contract }: Task): CheckResult[] {
  const failed = new Map<string, CheckResult>();
  for (const fact of facts) {
    if (fact.event === 'receipt') for (const result of failuresIn(fact)) failed.set(result.key, result);
    if (fact.event === 'accept') for (const key of fact.keys) failed.delete(key);
  }
  for (const command of contract.checks) failed.delete(checkKey(command));
  return [...failed.values()];
}

export function progressOf(task: Task): Progress {
  let failedCycles: Receipt[] = [];
  let sessions = new Set(task.sessions.slice(0, 1));
  let block: Block | null = null;
  for (const fact of task.facts) {
    const { at } = fact;
    if (fact.event === 'reopen' || (fact.event === 'receipt' && outcomeOf(fact) === 'passed')) {
      failedCycles = [];
      sessions = new Set([fact.session]);
      block = null;
    } else if (fact.event === 'block') {
      block = { class: fact.class, evidence: fact.evidence, at };
    } else if (fact.event === 'receipt' && outcomeOf(fact) === 'failed') {
      failedCycles.push(fact);
      const evidence = `Verification failed ${counted(failedCycles.length, 'time')}. Last: ${describeFailure(fact)}.`;
      if (failedCycles.length >= MAX_FAILED_CYCLES) block ??= { class: 'verification', evidence, at };
    } else if (fact.event === 'resume') {
      sessions.add(fact.session);
      const evidence = `It reached ${counted(sessions.size, 'session')} without a passing receipt.`;
      if (sessions.size >= MAX_SESSIONS) block ??= { class: 'verification', evidence, at };
    }
  }
  const receipt = factsOf(task.facts, 'receipt').at(-1) ?? null;
  return { receipt, failedCycles, block, dropped: droppedChecks(task) };
}

/** Whether the last run passed on checks that were not weakened. It says nothing of edits since. */
export function hasCleanPass({ receipt, block, dropped }: Progress): boolean {
  return receipt !== null && outcomeOf(receipt) === 'passed' && !block && dropped.length === 0;
}

/** Whether leaving the task for another would hide something from the owner. */
export function hasOpenFailure({ block, failedCycles, dropped }: Progress): boolean {
  return block !== null || failedCycles.length > 0 || dropped.length > 0;
}

/** Whether the last thing that happened to it was a handoff that nobody has taken up. */
export function isHandedOff(facts: readonly Fact[]): boolean {
  return facts.findLast(({ event }) => ['handoff', 'resume', 'start', 'receipt'].includes(event))?.event === 'handoff';
}

/** The line of a check's output that says the most about why it failed. */
function causeIn(tail: string): string {
  const lines = tail.split('\n').map(oneLine).filter(Boolean);
  const line = lines.find((text) => /error|fail|expected|assert/i.test(text)) ?? lines.at(-1) ?? '';
  return line.length > MAX_CAUSE_LENGTH ? `${line.slice(0, MAX_CAUSE_LENGTH)}…` : line;
}

function triedIn(fact: Fact): string[] {
  if (fact.event === 'handoff') return fact.tried;
  if (fact.event !== 'receipt' || outcomeOf(fact) !== 'failed') return [];
  const cause = causeIn(failuresIn(fact)[0]?.tail ?? '');
  return [`${fact.hypothesis ? `${fact.hypothesis}: ` : ''}${describeFailure(fact)}${cause && ` (${cause})`}`];
}

/** What was tried and why it failed, oldest first: every failed run, and what each handoff added. */
export function triedOf({ facts }: Task): string[] {
  return facts.flatMap(triedIn);
}

/** What the handoffs state. A later one can move a statement from one list to the other. */
export function knowledgeOf({ facts }: Task): { confirmed: string[]; guesses: string[] } {
  const isConfirmed = new Map<string, boolean>();
  for (const { confirmed, guesses } of factsOf(facts, 'handoff')) {
    for (const text of guesses) isConfirmed.set(text, false);
    for (const text of confirmed) isConfirmed.set(text, true);
  }
  const statements = [...isConfirmed.keys()];
  return {
    confirmed: statements.filter((text) => isConfirmed.get(text)),
    guesses: statements.filter((text) => !isConfirmed.get(text)),
  };
}
