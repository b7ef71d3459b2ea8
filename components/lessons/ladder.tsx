import { ChevronRight } from 'lucide-react';
import type { ScoredLesson } from '@/lib/lessons/judge/list';
import { formatNumber } from '../ui/format';
import { Meter } from '../ui/meter';
import { RUNGS } from './rungs';

export function Ladder({ lessons }: { lessons: ScoredLesson[] }) {
  return (
    <ol aria-label="The ladder" className="grid grid-cols-2 gap-3 lg:grid-cols-4 lg:gap-6">
      {Object.entries(RUNGS).map(([rung, { name, meaning }], step) => {
        const count = lessons.filter((lesson) => lesson.rung === rung).length;
        return (
          <li key={rung} className="relative flex min-w-0 flex-col rounded-lg border px-4 py-3">
            {step > 0 && (
              <ChevronRight className="absolute top-1/2 -left-5 hidden -translate-y-1/2 text-faint lg:block" />
            )}
            <p className="text-muted text-xs">{name}</p>
            <p className="mt-1 font-semibold text-xl tabular-nums tracking-tight">{formatNumber(count)}</p>
            <p className="mb-2.5 text-muted text-xs">{meaning}</p>
            <Meter fraction={count / lessons.length} className="mt-auto" />
          </li>
        );
      })}
    </ol>
  );
}
