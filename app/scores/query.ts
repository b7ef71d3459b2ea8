import type { Grouping } from '@/lib/scores/scores';
import { WEEK_CHOICES } from '@/lib/views/score-report';

export function scoreQuery({ by, weeks }: Record<string, string | undefined>): { by?: Grouping; weeks?: number } {
  return {
    by: by === 'project' || by === 'harness' ? by : undefined,
    weeks: WEEK_CHOICES.find((choice) => String(choice) === weeks),
  };
}
