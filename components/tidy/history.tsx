import prettyBytes from 'pretty-bytes';
import type { Problem } from '@/lib/base/errors';
import type { PastRun } from '@/lib/tidy/history';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Callout } from '../ui/callout';
import { Card } from '../ui/card';
import { formatCount } from '../ui/format';
import { Section } from '../ui/page';
import { ProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { Outcomes } from './outcomes';

interface HistoryProps {
  runs: PastRun[];
  total: number;
  problems: Problem[];
  restore(project: string, id: string): Promise<Result>;
}

function summaryOf({ stopped, fixes, results, freed }: PastRun): string {
  if (stopped) return 'Stopped at the check';
  const deleted = results.filter(({ outcome }) => outcome === 'deleted' || outcome === 'restored');
  const failed = fixes.filter(({ outcome }) => outcome === 'failed').length;
  const summary =
    deleted.length === 0 ? 'Nothing deleted' : `${formatCount(deleted.length, 'item')}, ${prettyBytes(freed)}`;
  return failed > 0 ? `${summary}; ${formatCount(failed, 'step')} failed` : summary;
}

function PastRunRow({ run, isOpen, restore }: { run: PastRun; isOpen: boolean; restore: HistoryProps['restore'] }) {
  const { at, project, stopped, fixes, results } = run;
  return (
    <details open={isOpen} className="px-4 py-3">
      <summary className="wrap-anywhere cursor-pointer">
        <span className="mr-2 font-medium">
          <ProjectName project={project} />
        </span>{' '}
        {summaryOf(run)}
        <span className="float-right ml-3 text-muted">
          <Time at={at} as="relative" />
        </span>
      </summary>
      <div className="mt-3 flex flex-col gap-2">
        <p className="wrap-anywhere text-muted text-xs">{stopped ?? project}</p>
        <Outcomes
          fixes={fixes}
          results={results}
          actionFor={({ id, name, restorable }) =>
            restorable && (
              <ActionButton
                size="sm"
                aria-label={`Restore ${name}`}
                action={restore.bind(null, project, id)}
                done={`Restored ${name}.`}
              >
                Restore
              </ActionButton>
            )
          }
        />
      </div>
    </details>
  );
}

export function History({ runs, total, problems, restore }: HistoryProps) {
  const latestDeletion = runs.find(({ results }) => results.length > 0);
  const latestRestorable = runs.find(({ results }) => results.some(({ restorable }) => restorable));
  const description =
    total > runs.length
      ? `${runs.length} of ${total} runs: the latest, and all with a branch to restore. In a project, pantry-signals tidy --history lists all of its own.`
      : 'Every run is kept here, with the commit of each deleted branch, so that it can be restored.';
  return (
    <Section title="History" description={description}>
      {problems.map(({ path, reason }) => (
        <Callout key={reason} tone="warn">
          {path}, {reason}
        </Callout>
      ))}
      <Card className="divide-y p-0">
        {runs.length === 0 && <p className="px-4 py-3 text-muted">No runs yet. Press Tidy beside a project.</p>}
        {runs.map((run) => (
          <PastRunRow
            key={run.id}
            run={run}
            isOpen={run === latestDeletion || run === latestRestorable}
            restore={restore}
          />
        ))}
      </Card>
    </Section>
  );
}
