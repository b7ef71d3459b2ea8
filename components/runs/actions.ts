import type { RunRequest } from '@/lib/runs/work/plan';
import type { Result } from '@/lib/views/result';
import type { RunOffer } from '@/lib/views/runs';

export interface StartActions {
  preview(request: RunRequest, project?: string): Promise<Result<RunOffer>>;
  /** Answers with the run's id. */
  start(request: RunRequest, project: string, token: string): Promise<Result<string>>;
}

export interface RunActions extends StartActions {
  stop(id: string): Promise<Result<void>>;
  land(id: string, asPullRequest: boolean): Promise<Result<void>>;
  discard(id: string): Promise<Result<void>>;
}
