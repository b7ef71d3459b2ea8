import { createContext, use } from 'react';
import type { SetAside } from '@/lib/signals/refined/set-aside';
import type {
  Agreed,
  JobOutput,
  RefineChoice,
  RefinePlan,
  RefineRun,
  RefinerView,
  TallyView,
} from '@/lib/views/refine';
import type { Result } from '@/lib/views/result';

export interface RefineActions {
  preview(choice: RefineChoice): Promise<Result<RefinePlan>>;
  start(refiner: { harness: string; model?: string }, agreed: Agreed): Promise<Result<RefineRun>>;
  progress(): Promise<Result<RefineRun | null>>;
  stop(): Promise<Result<RefineRun | null>>;
  dismiss(): Promise<Result<RefineRun | null>>;
  packet(choice: RefineChoice): Promise<Result<JobOutput<'packet'>>>;
  answer(id: string, reply: string): Promise<Result<TallyView>>;
  setAside(): Promise<Result<SetAside[]>>;
  bringBack(id: string): Promise<Result>;
}

/** The one proposal to have written. Without it, refine reads the history. */
export interface Subject {
  id: string;
  title: string;
}

interface Refining {
  actions: RefineActions;
  /** The harnesses on offer, the one that was used last first. */
  refiners: RefinerView[];
  /** Shows the preview, or the run if one is under way. It sends nothing. */
  openRefine(subject?: Subject): void;
  openSetAside(): void;
}

export const RefineContext = createContext<Refining | null>(null);

export function useRefine(): Refining {
  const provided = use(RefineContext);
  if (!provided) throw new Error('Refine parts need a RefineProvider above them.');
  return provided;
}
