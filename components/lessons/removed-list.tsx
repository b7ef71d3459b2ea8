import type { MovedLesson } from '@/lib/lessons/change/remove';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Card } from '../ui/card';
import { Section } from '../ui/page';
import { Prose } from './prose';

export function RemovedList({ removed, restore }: { removed: MovedLesson[]; restore(id: string): Promise<Result> }) {
  if (removed.length === 0) return null;
  return (
    <Section title="Removed" description="These do not fire. A restored lesson has its triggers and its counts again.">
      <Card className="max-h-96 divide-y overflow-y-auto p-0">
        {removed.map(({ id, title }) => (
          <div key={id} className="flex items-center gap-3 px-4 py-2.5">
            <p className="wrap-anywhere min-w-0 flex-1">
              <span className="mr-2 font-mono text-muted text-xs">{id}</span> <Prose>{title}</Prose>
            </p>
            <ActionButton
              size="sm"
              aria-label={`Restore ${id}`}
              action={restore.bind(null, id)}
              done={`Restored ${id}.`}
            >
              Restore
            </ActionButton>
          </div>
        ))}
      </Card>
    </Section>
  );
}
