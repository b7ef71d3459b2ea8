import { type Split, WEEK_CHOICES } from '@/lib/views/score-report';

export function scoreQuery({ by, weeks }: Record<string, string | undefined>): { by?: Split; weeks?: number } {
  return {
    by: by === 'project' || by === 'harness' || by === 'detector' ? by : undefined,
    weeks: WEEK_CHOICES.find((choice) => String(choice) === weeks),
  };
}
