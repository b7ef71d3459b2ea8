import { use } from 'react';
import type { Timeline } from '@/lib/views/inbox/timeline';
import { cn } from '../ui/cn';
import { formatCount } from '../ui/format';
import { ClockContext, formatTime } from '../ui/time';

export function SightingsTimeline({ timeline: { bars, weeksPerBar } }: { timeline: Timeline }) {
  const { timeZone } = use(ClockContext);
  const tallest = Math.max(2, ...bars.map(({ count }) => count));
  const period = weeksPerBar === 1 ? 'week' : `${weeksPerBar} weeks`;
  const days = bars.map(({ from }) => formatTime(Date.parse(from), weeksPerBar === 1 ? 'day' : 'date', timeZone));
  const labels = bars.map(
    ({ count }, index) => `${formatCount(count, 'sighting')} in the ${period} from ${days[index]}`,
  );
  const summary = labels.filter((_, index) => bars[index]?.count).join('; ');

  return (
    <div>
      <div role="img" aria-label={`Timeline: ${summary}`} className="flex h-10 items-end gap-0.5">
        {bars.map(({ from, count }, index) => (
          <span
            key={from}
            title={labels[index]}
            className={cn('min-h-0.5 flex-1 rounded-xs', count > 0 ? 'bg-chart-1' : 'bg-line-strong')}
            style={{ height: `${(count / tallest) * 100}%` }}
          />
        ))}
      </div>
      <p className="mt-1 flex justify-between text-muted text-xs">
        <span>{days[0]}</span>
        <span>Now</span>
      </p>
    </div>
  );
}
