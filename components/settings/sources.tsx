import type { SourceSummary } from '@/lib/history/sources/list';
import { Badge } from '../ui/badge';
import { Card } from '../ui/card';
import { formatCount, formatNumber } from '../ui/format';
import { Problems } from '../ui/problems';
import { Time } from '../ui/time';

function SourceState({ source: { exists, problems, lastReadAt } }: { source: SourceSummary }) {
  if (problems.length > 0) return <Badge tone="warn">{lastReadAt ? 'Partly read' : 'Could not read'}</Badge>;
  if (!exists) return <Badge>Not found</Badge>;
  return lastReadAt ? <Badge tone="good">Read</Badge> : <Badge>No transcripts</Badge>;
}

export function Sources({ sources }: { sources: SourceSummary[] }) {
  return (
    <Card className="p-0 text-left">
      <ul aria-label="Sources" className="divide-y">
        {sources.map((source) => (
          <li key={source.harness + source.path} className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-64">
              <p className="flex items-center gap-2 font-medium">
                {source.name} <SourceState source={source} />
              </p>
              <p className="wrap-anywhere mt-0.5 font-mono text-muted text-xs">{source.path}</p>
            </div>
            {source.lastReadAt && (
              <div className="sm:text-right">
                <p className="tabular-nums">
                  {formatCount(source.sessions, 'session')} read, {formatNumber(source.leftOut)} left out
                </p>
                <p className="mt-0.5 text-muted text-xs">
                  Last read <Time at={source.lastReadAt} as="relative" />
                </p>
              </div>
            )}
            <Problems problems={source.problems} className="w-full" />
          </li>
        ))}
      </ul>
    </Card>
  );
}
