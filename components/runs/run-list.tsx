import type { ListedRun } from '@/lib/runs/report';
import { Link } from '../ui/link';
import { RunFacts, StatusBadge } from './status';

export function RunList({ label, runs }: { label: string; runs: ListedRun[] }) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {runs.map((run) => (
        <li key={run.id} className="flex items-start gap-3 px-4 py-3">
          <span className="flex w-18 shrink-0">
            <StatusBadge status={run.status} />
          </span>
          <div className="wrap-anywhere min-w-0">
            <Link href={`/runs/${run.id}`} className="font-medium hover:underline">
              {run.goal}
            </Link>
            {(run.status === 'blocked' || run.status === 'stopped') && <p>{run.question ?? run.reason}</p>}
            <p className="text-muted text-xs">
              <RunFacts run={run} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
