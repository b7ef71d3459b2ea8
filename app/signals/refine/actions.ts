'use server';

import * as z from 'zod/mini';
import { change, read } from '@/app/_server/actions';
import { chooseRefiner } from '@/harvest/run/refine/model';
import * as aside from '@/lib/signals/refined/set-aside';
import type { Agreed, RefineChoice } from '@/lib/views/refine';
import { optionalText, text } from '../inputs';
import { inChild } from './child';
import { currentRun, dismissRun, requireNoRun, startRun, stopRun } from './current-run';

const QUOTES_SHOWN = 3;

const choiceInput = z.object({ project: optionalText, proposal: optionalText });
const agreedInput = z.extend(choiceInput, { sessions: z.array(text), until: z.number(), maxTokens: z.int() });
const refinerInput = z.object({ harness: text, model: optionalText });

export async function preview(choice: RefineChoice) {
  return read((pantry) => inChild(pantry, 'preview', choiceInput.parse(choice)));
}

export async function start(refiner: { harness: string; model?: string }, agreed: Agreed) {
  return change(async (pantry) =>
    startRun(pantry, await chooseRefiner(pantry, refinerInput.parse(refiner)), agreedInput.parse(agreed)),
  );
}

export async function progress() {
  return { ok: true as const, value: currentRun() };
}

export async function stop() {
  stopRun();
  return progress();
}

export async function dismiss() {
  dismissRun();
  return progress();
}

export async function packet(choice: RefineChoice) {
  return read((pantry) => {
    requireNoRun();
    return inChild(pantry, 'packet', choiceInput.parse(choice));
  });
}

export async function answer(id: string, reply: string) {
  return change((pantry) => {
    requireNoRun();
    return inChild(pantry, 'answer', { id: text.parse(id), reply: text.parse(reply) });
  });
}

export async function setAside() {
  return read((pantry) =>
    aside.listSetAside(pantry).map((one) => ({ ...one, evidence: one.evidence.slice(-QUOTES_SHOWN) })),
  );
}

export async function bringBack(id: string) {
  return change((pantry) => void aside.bringBack(pantry, text.parse(id)));
}
