// Refine as pages see it. The work is done by a child of the server, since it harvests between packets.
import type { FailureKind } from '@/lib/harness/headless';
import type { Result } from './result';

/** Who would answer. */
export interface RefinerView {
  harness: string;
  name: string;
  /** `null` if the harness picks its own default. */
  model: string | null;
  madeUp: boolean;
}

export interface RefineChoice {
  project?: string;
  proposal?: string;
}

/** What the owner says yes to. It keeps a run to the sessions that the preview showed. */
export interface Agreed extends RefineChoice {
  sessions?: readonly string[];
  until?: number;
  maxTokens?: number;
}

export interface PacketView {
  id: string;
  step: 'find' | 'write';
  prompt: string;
}

/** Where some text comes from, and its size. */
export interface Origins {
  projects: string[];
  harnessNames: string[];
  tokens: number;
}

export interface RefinePlan extends Origins {
  sessions: number;
  proposals: number;
  maxTokens: number;
  /** Whether the cap leaves something for another run. */
  more: boolean;
  packets: PacketView[];
  agreed: Agreed;
}

export interface TallyView {
  found: number;
  merged: number;
  setAside: number;
  queued: number;
  rewritten: number;
  dropped: { why: string; count: number }[];
}

export interface RunState {
  /** What the model is at. `null` before the first packet. */
  doing: { step: PacketView['step']; count: number; isRetry: boolean } | null;
  tally: TallyView;
  packets: number;
  tokens: number;
  costUsd: number | null;
  failure: { kind: FailureKind | 'malformed'; message: string } | null;
}

export interface RefineRun extends RunState, RefineChoice {
  refiner: RefinerView;
  status: 'running' | 'stopping' | 'over';
}

export const NOTHING_YET: RunState = {
  doing: null,
  tally: { found: 0, merged: 0, setAside: 0, queued: 0, rewritten: 0, dropped: [] },
  packets: 0,
  tokens: 0,
  costUsd: null,
  failure: null,
};

/** What the child can be asked, and what it answers. */
export interface RefineJobs {
  preview(choice: RefineChoice): RefinePlan;
  packet(choice: RefineChoice): (PacketView & Origins) | null;
  answer(given: { id: string; reply: string }): TallyView;
  run(order: { refiner: RefinerView; agreed: Agreed }): RunState;
}

export type JobName = keyof RefineJobs;
export type JobInput<Name extends JobName> = Parameters<RefineJobs[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<RefineJobs[Name]>;
export type FromChild<Name extends JobName> = { progress: RunState } | Result<JobOutput<Name>>;
