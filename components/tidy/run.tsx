import prettyBytes from 'pretty-bytes';
import { useEffect, useRef } from 'react';
import type { RunView } from '@/lib/tidy/board';
import type { TidyReport } from '@/lib/tidy/report';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { formatCount } from '../ui/format';
import { useProjectName } from '../ui/project-name';
import { useAction } from '../ui/use-action';
import type { TidyActions } from './actions';
import { Notes } from './notes';
import { Outcomes } from './outcomes';
import { Question } from './question';
import { Steps } from './steps';

function Failures({ fixes }: Pick<TidyReport, 'fixes'>) {
  const failed = fixes.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name);
  return (
    failed.length > 0 && (
      <span className="wrap-anywhere font-medium">
        {formatCount(failed.length, 'step')} failed: {failed.join(', ')}.{' '}
      </span>
    )
  );
}

const hasFailed = ({ fixes }: TidyReport) => fixes.some(({ outcome }) => outcome === 'failed');

function Summary({ report }: { report: TidyReport }) {
  const { fixes, results, unknown, freed } = report;
  const deleted = results.filter(({ outcome }) => outcome === 'deleted').length;
  const refused = results.length - deleted + unknown.length;
  const tone = refused > 0 ? 'warn' : 'good';
  return (
    <Callout tone={hasFailed(report) ? 'bad' : tone} role={hasFailed(report) ? 'alert' : 'status'}>
      <Failures fixes={fixes} />
      Deleted {formatCount(deleted, 'item')} and freed {prettyBytes(freed)}.
      {refused > 0 && ` ${formatCount(refused, 'item was', 'items were')} refused.`}
    </Callout>
  );
}

/** One project's run, from its check to its result. */
export function Run({ project, run, actions }: { project: string; run: RunView; actions: TidyActions }) {
  const action = useAction();
  const projectName = useProjectName();
  const panel = useRef<HTMLElement>(null);
  const { phase, report } = run;
  const stop = run.phase === 'failed' ? run.failure : report?.stopped;

  useEffect(() => {
    // The button that was pressed has gone with the question.
    if (phase !== 'asking' && document.activeElement === document.body) panel.current?.focus();
  }, [phase]);

  const closeButton = <Button onClick={() => action.run(() => actions.close(project))}>Close</Button>;
  return (
    <section
      ref={panel}
      tabIndex={-1}
      aria-label={`Tidying ${projectName(project)}`}
      className="flex flex-col gap-4 rounded-b-lg border-t bg-subtle p-4 outline-none"
    >
      <Steps run={run} />
      {stop && (
        <Callout tone="bad" role="alert">
          {stop}
        </Callout>
      )}
      {phase === 'asking' && (
        <Callout tone={hasFailed(report) ? 'warn' : 'good'} role="status">
          <Failures fixes={report.fixes} />
          {report.check.message}
        </Callout>
      )}
      {phase === 'ended' && !stop && <Summary report={report} />}
      {report && <Outcomes fixes={report.fixes} results={report.results} />}
      {run.phase === 'asking' && (
        <Question
          key={run.id}
          run={run.id}
          report={run.report}
          initiallyTicked={run.ticked}
          isPending={action.isPending}
          onAnswer={(choice) => action.run(() => actions.answer(project, choice))}
        >
          {closeButton}
        </Question>
      )}
      {phase === 'asking' && <Notes report={report} />}
      {(phase === 'ended' || phase === 'failed') && <div>{closeButton}</div>}
    </section>
  );
}
