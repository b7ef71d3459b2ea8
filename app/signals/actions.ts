'use server';

import { applyProposal } from '@/lib/apply/apply';
import { linkChange } from '@/lib/apply/link';
import { previewApply } from '@/lib/apply/preview';
import { undoApply as revertFiles } from '@/lib/apply/undo';
import { unique } from '@/lib/base/collections';
import { skillsInReach } from '@/lib/core/skills/catalog';
import { requireProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import * as triage from '@/lib/signals/proposals/triage';
import type { Decision, Seen } from '@/lib/signals/proposals/verdict';
import * as verdicts from '@/lib/signals/proposals/verdict';
import { contextOf } from '@/lib/views/inbox/context';
import { offerPrompt } from '@/lib/views/inbox/prompt-offer';
import { listTitles } from '@/lib/views/inbox/titles';
import { change, read } from '../_server/actions';
import * as input from './inputs';

const asSeen = (...proposals: Seen[]): Seen[] => proposals.map(({ id, revision }) => ({ id, revision }));

export async function decide(decision: Decision) {
  return change((pantry) => asSeen(verdicts.decide(pantry, input.decision.parse(decision))));
}

export async function rejectAll(proposals: Seen[], reason?: string) {
  return change((pantry) => {
    verdicts.rejectAll(pantry, input.severalSeen.parse(proposals), input.optionalText.parse(reason));
    const board = logDueOutcomes(pantry);
    return asSeen(...proposals.map(({ id }) => requireProposal(board, id)));
  });
}

export async function snooze(seen: Seen) {
  return change((pantry) => asSeen(triage.snooze(pantry, input.seen.parse(seen))));
}

export async function merge(seen: Seen, into: string) {
  return change((pantry): Seen[] => {
    triage.merge(pantry, input.seen.parse(seen), input.text.parse(into));
    // The undo belongs to the proposal that was merged away, not to the survivor.
    return [{ id: seen.id, revision: logDueOutcomes(pantry).lives.get(seen.id)?.revision }];
  });
}

export async function dropQuote(seen: Seen, signal: string) {
  return change((pantry) => asSeen(triage.dropQuote(pantry, input.seen.parse(seen), input.text.parse(signal))));
}

export async function undo(proposals: Seen[]) {
  return change((pantry) => asSeen(...input.severalSeen.parse(proposals).map((seen) => verdicts.undo(pantry, seen))));
}

export async function reopen(seen: Seen) {
  return change((pantry) => asSeen(verdicts.undo(pantry, input.seen.parse(seen), { verdictFirst: true })));
}

export async function preview(id: string) {
  return read((pantry) => previewApply(pantry, id));
}

export async function apply(seen: Seen, token: string) {
  return change((pantry) => asSeen(applyProposal(pantry, { ...input.seen.parse(seen), token })));
}

export async function undoApply(id: string) {
  return change((pantry) => asSeen(revertFiles(pantry, id).proposal));
}

export async function skills(id: string) {
  return read((pantry) =>
    unique(skillsInReach(pantry, requireProposal(logDueOutcomes(pantry), id)).map(({ name }) => name)),
  );
}

export async function link(id: string, skill?: string) {
  return change((pantry) => asSeen(linkChange(pantry, id, input.optionalText.parse(skill))));
}

export async function prompt(id: string) {
  return read((pantry) => offerPrompt(pantry, id));
}

export async function titles() {
  return read(listTitles);
}

export async function turns(sighting: Pick<Evidence, 'harness' | 'session' | 'at'>) {
  return read((pantry) => contextOf(pantry, input.sighting.parse(sighting)));
}
