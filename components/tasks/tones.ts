import type { Delivery } from '@/lib/tasks/contract/facts';
import type { BoardTask } from '@/lib/tasks/overview/board';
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

/** Only a task that someone is at has the colour of work under way. */
export function toneOf({ state, idle, closed }: BoardTask): Tone {
  return idle || (closed && STATE_TONES[state] === 'accent') ? 'neutral' : STATE_TONES[state];
}

export const EVIDENCE_TONES: Record<Evidence, Tone> = {
  observed: 'good',
  inferred: 'accent',
  'not verified': 'neutral',
  blocked: 'bad',
};

export const DELIVERY_TONES: Record<Delivery, Tone> = { met: 'good', missed: 'bad', 'not verified': 'neutral' };
