import type { TidyBoard } from '@/lib/tidy/board';
import type { Choice } from '@/lib/tidy/report';
import type { Result } from '@/lib/views/result';

export interface TidyActions {
  pollBoard(): Promise<Result<TidyBoard>>;
  start(project: string): Promise<Result>;
  answer(project: string, choice: Choice): Promise<Result>;
  close(project: string): Promise<Result>;
}
