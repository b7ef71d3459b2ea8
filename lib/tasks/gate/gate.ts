// The definition-of-done gate. It is the same for every harness.
import path from 'node:path';
import { safeName } from '@/lib/base/files/names';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { checkoutRecord } from '@/lib/core/record/record';
import { logSignal } from '@/lib/signals/ledger/log-signal';
import { ensurePlan, findPlan, type Plan, planFolders, planName, sessionInName } from '../contract/plan-file';
import type { Visit } from './hook-call';
import { isFollowUp, ordersSkip } from './skip-phrase';
import { lineageOf, type SessionState, topOf } from './state';
import { whyGateIsOff } from './switch';
import { checkoutOf, realTarget } from './targets';
import { type Addressee, instruction, refusal, SKIPPED_PATTERN } from './texts';
import { note } from './track';

function noteOpened(visit: Visit, top: SessionState): void {
  if (top.openedAt === undefined) note(visit, top, { openedAt: visit.pantry.now() });
}

/** Reading a plan is the slowest thing that the gate does, so a run of a hook does it once. */
function planOf({ pantry, location, plans }: Visit, session: string): Plan | null {
  if (!plans.has(session)) plans.set(session, findPlan(pantry, location, session));
  return plans.get(session) ?? null;
}

function stampOfPlan(file: string): string | undefined {
  const stats = statIfExists(file);
  return stats ? `${stampOf(stats)}:${stats.ctimeMs}` : undefined;
}

/** A plan that was filled in, and has not been touched since, need not be read again. */
function hasDone(visit: Visit, state: SessionState): boolean {
  if (state.filledPlan && stampOfPlan(state.filledPlan.file) === state.filledPlan.stamp) return true;
  const plan = lineageOf(visit, state)
    .map(({ session }) => planOf(visit, session))
    .find((found) => found?.contract);
  const stamp = plan && stampOfPlan(plan.file);
  if (plan && stamp) note(visit, state, { filledPlan: { file: plan.file, stamp } });
  return Boolean(plan);
}

/** Whether the session still owes a definition of done. A skip does not settle that. */
function owesDone(visit: Visit, state: SessionState): boolean {
  const { pantry, location, connection } = visit;
  const isSettled = whyGateIsOff(pantry, location, connection) !== null || hasDone(visit, state);
  if (isSettled) noteOpened(visit, topOf(visit, state));
  return !isSettled;
}

function addressee(visit: Visit, { session, startedAt, scripted = false }: SessionState): Addressee {
  const { pantry, location } = visit;
  const plan =
    planOf(visit, session)?.file ?? path.join(checkoutRecord(pantry, location).plans, planName(session, startedAt));
  return { home: pantry.home, session, checkout: location.checkout, plan, scripted };
}

/** Notes that the owner answered the agent, in a prompt or through a question tool. */
export function onOwnerSpoke(visit: Visit, state: SessionState): void {
  const top = topOf(visit, state);
  if (top.ownerSpoke || top.scripted || !owesDone(visit, top)) return;
  if (lineageOf(visit, top).some(({ askedAt }) => askedAt !== undefined)) note(visit, top, { ownerSpoke: true });
}

function logSkip({ pantry, location, connection: { owner } }: Visit, { session, harness, startedAt }: SessionState) {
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

/** What to tell the agent along with a prompt that the owner typed. */
export function onPrompt(visit: Visit, state: SessionState, prompt: string): string | undefined {
  const { pantry } = visit;
  const { skipPhrases } = pantry.config.gate;
  if (!owesDone(visit, state)) return undefined;
  if (ordersSkip(prompt, skipPhrases)) {
    note(visit, state, { skipping: true, skipped: true, openedAt: state.openedAt ?? pantry.now() });
    if (!state.skipped) visit.attempt(() => logSkip(visit, state));
    return state.askedAt === undefined ? undefined : 'The owner skipped the definition of done for this ask. Go ahead.';
  }
  if (state.skipping && isFollowUp(prompt, skipPhrases)) return undefined;
  if (state.askedAt !== undefined && !state.skipping) {
    onOwnerSpoke(visit, state);
    return undefined;
  }
  note(visit, state, { askedAt: pantry.now(), skipping: false, ownerSpoke: false });
  return instruction(addressee(visit, state));
}

/** Whether edits are being refused. */
function isShut(visit: Visit, state: SessionState): boolean {
  return owesDone(visit, state) && !topOf(visit, state).skipping;
}

function isOwnPlan(visit: Visit, state: SessionState, file: string): boolean {
  const named = file.endsWith('.md') ? sessionInName(path.basename(file)) : undefined;
  return (
    lineageOf(visit, state).some(({ session }) => safeName(session) === named) &&
    planFolders(visit.pantry, visit.location).map(realTarget).includes(path.dirname(file))
  );
}

/** The reason to refuse a tool call that writes these files, if there is one. Throws if the gate cannot tell. */
export function onWrite(visit: Visit, state: SessionState, files: readonly string[]): string | undefined {
  const { pantry, location } = visit;
  const guarded = files.filter((file) => checkoutOf(location, file) !== undefined);
  if (guarded.every((file) => isOwnPlan(visit, state, file)) || !isShut(visit, state)) return undefined;

  const top = topOf(visit, state);
  if (top.askedAt === undefined) note(visit, top, { askedAt: pantry.now() });
  if (!planOf(visit, top.session)) visit.attempt(() => ensurePlan(pantry, location, top.session, top.startedAt));
  return refusal(addressee(visit, top), pantry.config.gate.skipPhrases[0]);
}

/** Notes when a shell command begins or ends behind a shut gate, so that the harvest can tell what it changed. */
export function onShell(visit: Visit, state: SessionState, edge: 'began' | 'ended'): void {
  const top = topOf(visit, state);
  const at = visit.pantry.now();
  if (edge === 'began' && isShut(visit, state)) {
    note(visit, top, { shellRuns: [{ at, edge }] });
  } else if (top.shellRuns.at(-1)?.edge === 'began') {
    // A command that the owner turns down never ends, and a later command's end must not pass for its own.
    note(visit, top, { shellRuns: [{ at, edge: edge === 'ended' ? edge : 'dropped' }] });
  }
}
