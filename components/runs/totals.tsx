import type { RunBoard } from '@/lib/views/runs';
import { formatCount, formatNumber } from '../ui/format';
import { Metric, Metrics } from '../ui/metric';

export function RunTotals({ running, waiting, over, budget: { used, limits } }: RunBoard) {
  const landed = over.filter(({ landing }) => landing).length;
  const started = running.length + waiting.length + over.length;
  return (
    <Metrics>
      <Metric label="Landed" value={landed} detail={`of ${formatCount(started, 'run')}`} />
      <Metric label="Runs in 24 hours" value={used.runs} detail={`beat stops at ${limits.runs}`} />
      <Metric
        label="Tokens in 24 hours"
        value={formatNumber(used.tokens)}
        detail={`beat stops at ${formatNumber(limits.tokens)}`}
      />
      <Metric
        label="Known cost in 24 hours"
        value={`$${used.costUsd.toFixed(2)}`}
        detail={`beat stops at $${limits.costUsd}`}
      />
    </Metrics>
  );
}
