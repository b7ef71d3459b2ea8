// The definition-of-done gate. It is the same for every harness.
import path from 'node:path';
import { safeName } from '@/lib/base/files/names';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { realTarget } from '@/lib/core/projects/locate';
import { checkoutRecord } from '@/lib/core/record/record';
import { logSignal } from '@/lib/signals/ledger/log-signal';
import { ensurePlan, findPlan, planFolders, planName, sessionInName, type TaskPlan } from '../contract/plan-file';
import { approval } from './approval';
import { definitionId, goalStatusOf } from './goal-status';
import type { HookCall } from './hook-call';
import { isNewRequest } from './new-request';
import { isFollowUp, ordersSkip } from './skip-phrase';
import { lineageOf, type SessionState, topOf } from './state';
import { whyGateIsOff } from './switch';
import { checkoutOf } from './targets';
import { type Addressee, instruction, refusal, reminder, SKIPPED_PATTERN } from './texts';
import { note } from './track';

const COMMITS = /(?:^|[\s;&(])git (?:-C \S+ )?commit\b/;

function noteOpened(call: HookCall, top: SessionState): void {
  if (top.openedAt === undefined) note(call, top, { openedAt: call.pantry.now() });
}

/** Reading a plan is the slowest thing that the gate does, so a run of a hook does it once. */
function planOf({ pantry, location, plans }: HookCall, session: string): TaskPlan | null {
  if (!plans.has(session)) plans.set(session, findPlan(pantry, location, session));
  return plans.get(session) ?? null;
}

function stampOfPlan(file: string): string | undefined {
  const stats = statIfExists(file);
  return stats ? `${stampOf(stats)}:${stats.ctimeMs}` : undefined;
}

function filledPlanOf(call: HookCall, state: SessionState): TaskPlan | null | undefined {
  return lineageOf(call, state)
    .map(({ session }) => planOf(call, session))
    .find((found) => found?.contract);
}

/** A plan that was filled in, and has not been touched since, need not be read again. */
function hasDone(call: HookCall, state: SessionState, top: SessionState): boolean {
  if (top.approved) return true;
  const { filledPlan } = state;
  if (!top.outgrown && filledPlan && stampOfPlan(filledPlan.file) === filledPlan.stamp) return true;
  const plan = filledPlanOf(call, state);
  if (plan && top.outgrown) {
    if (definitionId(plan) === top.outgrown) return false;
    note(call, top, { outgrown: null });
  }
  const stamp = plan && stampOfPlan(plan.file);
  if (plan && stamp) note(call, state, { filledPlan: { file: plan.file, stamp } });
  return Boolean(plan);
}

/** Whether the session still owes a definition of done. A skip does not settle that. */
function owesDone(call: HookCall, state: SessionState): boolean {
  const { pantry, location, connection } = call;
  const top = topOf(call, state);
  const isSettled = whyGateIsOff(pantry, location, connection) !== null || hasDone(call, state, top);
  if (isSettled) noteOpened(call, top);
  return !isSettled;
}

function addressee(call: HookCall, { session, startedAt, scripted = false, outgrown }: SessionState): Addressee {
  const { pantry, location } = call;
  const plan =
    planOf(call, session)?.file ?? path.join(checkoutRecord(pantry, location).plans, planName(session, startedAt));
  return { home: pantry.home, session, checkout: location.checkout, plan, scripted, hadDone: Boolean(outgrown) };
}

/** Notes that the owner answered the agent, in a prompt or through a question tool. */
export function onOwnerSpoke(call: HookCall, state: SessionState): void {
  const top = topOf(call, state);
  if (top.ownerSpoke || top.scripted || !owesDone(call, top)) return;
  if (lineageOf(call, top).some(({ askedAt }) => askedAt !== undefined)) note(call, top, { ownerSpoke: true });
}

function logSkip({ pantry, location, connection: { owner } }: HookCall, { session, harness, startedAt }: SessionState) {
  logSignal(pantry, location, {
    kind: 'loop',
    pattern: SKIPPED_PATTERN,
    source: 'hook',
    session,
    harness,
    owner,
    startedAt,
  });
}

/** For a session whose gate is open. A finished goal does not cover a new request; an unfinished one gets a reminder. */
function onLaterPrompt(call: HookCall, state: SessionState, prompt: string): string | undefined {
  const { pantry, location, connection } = call;
  const file = state.filledPlan?.file ?? filledPlanOf(call, state)?.file;
  const status = file === undefined ? null : goalStatusOf(file);
  if (!status || !isNewRequest(prompt, status.goal) || whyGateIsOff(pantry, location, connection)) return undefined;

  const isFinished = status.isVerified || (!status.hasChecks && (state.committedAt ?? 0) > status.setAt);
  if (!isFinished) return status.hasChecks ? undefined : reminder(addressee(call, state));
  const plan = filledPlanOf(call, state);
  // The owner may have written the next goal in by hand.
  if (plan?.contract?.goal !== status.goal) return undefined;
  const change = {
    outgrown: definitionId(plan),
    skipping: false,
    ownerSpoke: false,
    ...(state.approved && { approved: false }),
  };
  return onPrompt(call, { ...note(call, state, change), askedAt: undefined }, prompt);
}

/** What to tell the agent along with a prompt that the owner typed. */
export function onPrompt(call: HookCall, state: SessionState, prompt: string): string | undefined {
  const { pantry } = call;
  const { skipPhrases } = pantry.config.gate;
  if (!owesDone(call, state)) return call.approved ? undefined : onLaterPrompt(call, state, prompt);
  if (ordersSkip(prompt, skipPhrases)) {
    note(call, state, { skipping: true, skipped: true, openedAt: state.openedAt ?? pantry.now() });
    if (!state.skipped) call.attempt(() => logSkip(call, state));
    return state.askedAt === undefined ? undefined : 'The owner skipped the definition of done for this ask. Go ahead.';
  }
  if (state.skipping && isFollowUp(prompt, skipPhrases)) return undefined;
  // The plan that is on its way will be the definition of done.
  if (call.event.isPlanning && state.askedAt === undefined && !state.skipping) return undefined;
  if (state.askedAt !== undefined && !state.skipping) {
    onOwnerSpoke(call, state);
    return undefined;
  }
  note(call, state, { askedAt: pantry.now(), skipping: false, ownerSpoke: false });
  return instruction(addressee(call, state));
}

/** Whether edits are being refused. */
function isShut(call: HookCall, state: SessionState): boolean {
  return owesDone(call, state) && !topOf(call, state).skipping;
}

function isOwnPlan(call: HookCall, state: SessionState, file: string): boolean {
  const named = file.endsWith('.md') ? sessionInName(path.basename(file)) : undefined;
  return (
    lineageOf(call, state).some(({ session }) => safeName(session) === named) &&
    planFolders(call.pantry, call.location).map(realTarget).includes(path.dirname(file))
  );
}

function isHarnessPlan({ harness, event, location, pantry }: HookCall, file: string): boolean {
  const foldersOf = (folder: string) => harness.wire?.planFolders?.(folder, pantry) ?? [];
  return (
    file.endsWith('.md') &&
    [event.startFolder ?? event.cwd, location.checkout].flatMap(foldersOf).map(realTarget).includes(path.dirname(file))
  );
}

/** The reason to refuse a tool call that writes these files, if there is one. Throws if the gate cannot tell. */
export function onWrite(call: HookCall, state: SessionState, files: readonly string[]): string | undefined {
  const { pantry, location } = call;
  const guarded = files.filter((file) => checkoutOf(location, file) !== undefined);
  if (guarded.every((file) => isOwnPlan(call, state, file)) || !isShut(call, state)) return undefined;

  const top = topOf(call, state);
  if (guarded.every((file) => isHarnessPlan(call, file))) {
    note(call, top, { harnessPlan: path.basename(guarded[0] ?? '') });
    return undefined;
  }
  // The transcript may not have held the opening plan yet when the session was first traced.
  const openingPlan =
    top === state && top.approved === undefined && !top.fork ? call.event.origin().openingPlan : undefined;
  if (openingPlan !== undefined) {
    note(call, top, approval(call, top, openingPlan));
    return undefined;
  }
  if (top.askedAt === undefined) note(call, top, { askedAt: pantry.now() });
  if (!planOf(call, top.session)) call.attempt(() => ensurePlan(pantry, location, top.session, top.startedAt));
  return refusal(addressee(call, top), pantry.config.gate.skipPhrases[0]);
}

export function onCommandPassed(call: HookCall, state: SessionState, command: string): void {
  if (state.parent === undefined && COMMITS.test(command)) note(call, state, { committedAt: call.pantry.now() });
}

/** Notes when a shell command begins or ends behind a shut gate, so that the harvest can tell what it changed. */
export function onShell(call: HookCall, state: SessionState, edge: 'began' | 'ended'): void {
  const top = topOf(call, state);
  const at = call.pantry.now();
  // What runs after a finished goal is mostly its wrapping up, so it is not held against the session.
  if (edge === 'began' && !top.outgrown && isShut(call, state)) {
    note(call, top, { shellRuns: [{ at, edge }] });
  } else if (top.shellRuns.at(-1)?.edge === 'began') {
    // A command that the owner turns down never ends, and a later command's end must not pass for its own.
    note(call, top, { shellRuns: [{ at, edge: edge === 'ended' ? edge : 'dropped' }] });
  }
}
