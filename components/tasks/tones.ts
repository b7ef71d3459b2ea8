import type { Delivery } from '@/lib/tasks/state/facts';
import type { Evidence, TaskState } from '@/lib/tasks/verify/assess';
import type { Tone } from '../ui/badge';

/** In the order of a task's life. */
export const STATE_TONES: Record<TaskState, Tone> = {
  'contract ready': 'neutral',
  executing: 'accent',
  verifying: 'accent',
  diagnosing: 'warn',
  complete: 'good',
  blocked: 'bad',
};

export const EVIDENCE_TONES: Record<Evidence, Tone> = {
  observed: 'good',
  inferred: 'accent',
  'not verified': 'neutral',
  blocked: 'bad',
};

export const DELIVERY_TONES: Record<Delivery, Tone> = { met: 'good', missed: 'bad', 'not verified': 'neutral' };
