import type { Tally } from '@/lib/tasks/overview/weekly';
import { formatCount, formatNumber, formatPercent } from '../ui/format';
import { Metric, Metrics } from '../ui/metric';

function Rate({ label, part, whole, of }: { label: string; part: number; whole: number; of: string }) {
  if (whole === 0) return <Metric label={label} value="–" detail="Too early to tell" />;
  return <Metric label={label} value={formatPercent(part / whole)} detail={`${part} of ${formatCount(whole, of)}`} />;
}

export function Totals({ total }: { total: Tally }) {
  const { agreed, selfSet, unasked, skips, met, missed, notVerified, firstTryPasses, firstTryFailures } = total;
  const { turnsPerTask, minutesPerTask } = total;
  const origins = [`${formatNumber(agreed)} agreed`, `${formatNumber(selfSet)} self-set`];
  if (unasked > 0) origins.push(`${formatNumber(unasked)} without the gate`);
  return (
    <Metrics>
      <Metric
        label="Sessions with a finish line"
        value={formatNumber(agreed + selfSet + unasked)}
        detail={`${origins.join(', ')} · ${formatCount(skips, 'skip')}`}
      />
      <Rate label="Met at close" part={met} whole={met + missed + notVerified} of="closed task" />
      <Rate
        label="Passed first try"
        part={firstTryPasses}
        whole={firstTryPasses + firstTryFailures}
        of="checked task"
      />
      <Metric
        label="Your turns per task"
        value={turnsPerTask ?? '–'}
        detail={minutesPerTask === null ? 'No transcript read yet' : `About ${minutesPerTask} minutes`}
      />
    </Metrics>
  );
}
