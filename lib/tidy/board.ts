// The dashboard's runs. They go on in the server, so that a reload or a closed tab never cuts a deletion short.
import { messageOf, PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { finishTidy } from './finish';
import { type Prepared, prepareTidy, tickedIds } from './prepare';
import type { Choice, TidyProgress, TidyReport } from './report';
import type { ReadSessions } from './site';
import { knownRepositories, type Survey, surveyProject } from './survey';

export type RunView = { progress: TidyProgress } & (
  | { phase: 'working'; report?: TidyReport }
  | { phase: 'asking'; id: string; report: TidyReport; ticked: string[] }
  | { phase: 'ended'; report: TidyReport }
  | { phase: 'failed'; report?: TidyReport; failure: string }
);

export interface BoardRow {
  project: string;
  /** `null` until it is first measured. */
  survey: Survey | null;
  run: RunView | null;
}

export interface TidyBoard {
  rows: BoardRow[];
  /** Whether reading it again soon will show more. */
  isBusy: boolean;
}

interface Slot extends BoardRow {
  /** By the process's own clock, which runs on when the product's is fixed. */
  surveyedAt: number | null;
  prepared?: Prepared;
}

const SURVEY_LIFE_MS = 5 * 60_000;

// Next may load this module more than once in a server.
const shared = globalThis as { pantryTidyBoard?: { slots: Map<string, Slot>; isSurveying: boolean } };
shared.pantryTidyBoard ??= { slots: new Map(), isSurveying: false };
const board = shared.pantryTidyBoard;

function slotOf(project: string): Slot {
  const slot = board.slots.get(project) ?? { project, survey: null, surveyedAt: null, run: null };
  board.slots.set(project, slot);
  return slot;
}

async function surveyAll(pantry: Pantry, slots: Slot[], readSessions: ReadSessions): Promise<void> {
  board.isSurveying = true;
  let reading: ReturnType<ReadSessions> | undefined;
  const readOnce = () => {
    reading ??= readSessions();
    return reading;
  };
  for (const slot of slots) {
    slot.surveyedAt = performance.now();
    slot.survey = await surveyProject(pantry, slot.project, readOnce);
  }
  board.isSurveying = false;
}

/** Every known repository as it stands. Those whose size is missing or old are measured in the background. */
export function readBoard(pantry: Pantry, readSessions: ReadSessions): TidyBoard {
  const slots = knownRepositories(pantry).map(slotOf);
  const stale = slots.filter(
    ({ surveyedAt }) => surveyedAt === null || performance.now() - surveyedAt > SURVEY_LIFE_MS,
  );
  if (stale.length > 0 && !board.isSurveying) void surveyAll(pantry, stale, readSessions);
  return {
    rows: slots.map(({ project, survey, run }) => ({ project, survey, run })),
    isBusy: board.isSurveying || slots.some(({ run }) => run?.phase === 'working'),
  };
}

/** Has these projects, or all, measured again at the next read. */
export function expireSurveys(projects: Iterable<string> = board.slots.keys()): void {
  for (const project of projects) slotOf(project).surveyedAt = null;
}

type Work = (onProgress: (progress: TidyProgress) => void) => Promise<Prepared>;

async function advance(slot: Slot, first: TidyProgress, work: Work): Promise<void> {
  const run = { phase: 'working' as const, progress: first, report: slot.prepared?.report };
  slot.run = run;
  slot.prepared = undefined;
  try {
    slot.prepared = await work((progress) => Object.assign(run, { progress }));
    const { report, pending } = slot.prepared;
    slot.run = pending
      ? { ...run, phase: 'asking', id: pending.run, report, ticked: tickedIds(report) }
      : { ...run, phase: 'ended', report };
  } catch (error) {
    slot.run = { ...run, phase: 'failed', failure: messageOf(error) };
  }
  expireSurveys([slot.project]);
}

/** Starts steps 1 to 3, unless the project has a run at work. */
export function startRun(pantry: Pantry, project: string, readSessions: ReadSessions): void {
  if (!knownRepositories(pantry).includes(project)) {
    throw new PantryError('not-found', `${project} is not a known repository. Run \`pantry-signals tidy\` inside it.`);
  }
  const slot = slotOf(project);
  if (slot.run?.phase === 'working') return;
  slot.prepared = undefined;
  void advance(slot, { step: 'check' }, (onProgress) => prepareTidy(pantry, project, { readSessions, onProgress }));
}

/** Starts step 4 with the owner's answer. A list is answered once. */
export function answerRun(project: string, choice: Choice): void {
  const slot = board.slots.get(project);
  const prepared = slot?.prepared;
  if (!slot || !prepared?.pending)
    throw new PantryError('conflict', 'This list is out of date. Press Tidy for a new one.');
  void advance(slot, { step: 'remove' }, async (onProgress) => ({
    report: await finishTidy(prepared, choice, onProgress),
  }));
}

export function closeRun(project: string): void {
  const slot = board.slots.get(project);
  if (!slot || slot.run?.phase === 'working') return;
  slot.run = null;
  slot.prepared = undefined;
}
