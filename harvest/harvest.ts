import type { Problem } from '@/lib/errors/errors';
import type { Pantry } from '@/lib/pantry/pantry';
import { ingest } from './ingest/ingest';
import type { OnProgress } from './progress';

export interface HarvestReport {
  sessions: number;
  signals: number;
  proposals: number;
  problems: Problem[];
}

export async function harvest(pantry: Pantry, onProgress: OnProgress = () => {}): Promise<HarvestReport> {
  return { sessions: 0, signals: 0, proposals: 0, problems: await ingest(pantry, onProgress) };
}
