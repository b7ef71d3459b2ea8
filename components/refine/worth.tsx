import type { RefineWorth } from '@/lib/views/score-report';
import { formatCount, formatNumber } from '../ui/format';
import { Link } from '../ui/link';
import { Metric, Metrics } from '../ui/metric';
import { costInWords } from './parts';

/** Whether refine earns its tokens: what it used, against what the owner kept of its work. */
export function Worth({ worth }: { worth: RefineWorth }) {
  const { packets, tokens, costUsd, kept, verdicts } = worth;
  if (packets + verdicts === 0) {
    return (
      <p className="text-muted">
        Refine has not run yet. Start it from{' '}
        <Link href="/signals" className="link">
          the inbox
        </Link>
        .
      </p>
    );
  }
  return (
    <Metrics>
      <Metric
        label="Refine has used"
        value={formatCount(tokens, 'token')}
        detail={`In ${formatCount(packets, 'packet')}${costInWords(costUsd)}`}
      />
      <Metric
        label="Its drafts that you kept"
        value={verdicts > 0 ? `${kept} of ${verdicts}` : 'No verdicts'}
        detail="Compare each kind below"
      />
      <Metric
        label="Tokens for each that you kept"
        value={kept > 0 ? formatNumber(Math.round(tokens / kept)) : verdicts > 0 ? 'None kept' : 'Too early'}
        detail={
          kept > 0 && (costUsd === null ? `Over ${formatCount(kept, 'draft')}` : `$${(costUsd / kept).toFixed(2)} each`)
        }
      />
    </Metrics>
  );
}
