import { Play } from 'lucide-react';
import type { Metadata } from 'next';
import { BacklogTable } from '@/components/runs/backlog-table';
import { Follow, LiveOutput } from '@/components/runs/live-output';
import { Roles } from '@/components/runs/roles';
import { RunList } from '@/components/runs/run-list';
import { RunTotals } from '@/components/runs/totals';
import { ActionButton } from '@/components/ui/action-button';
import { Callout } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { Page, PageHeader, Section } from '@/components/ui/page';
import { Problems } from '@/components/ui/problems';
import { EmptyState } from '@/components/ui/states';
import { backlogProjects } from '@/lib/runs/backlog/backlog';
import { readRoleStatuses } from '@/lib/runs/roles/status';
import { readRunBoard } from '@/lib/views/runs';
import { renderPage } from '../_server/render-page';
import { judge, preview, start, stop } from './actions';

export const metadata: Metadata = { title: 'Runs' };

const OVER_SHOWN = 30;

export default async function RunsPage() {
  return renderPage('Runs', (pantry) => {
    const board = readRunBoard(pantry);
    const { running, waiting, over, backlog, budget, problems } = board;
    const roles = readRoleStatuses(pantry, backlogProjects(pantry, [], []));
    const hasRuns = running.length + waiting.length + over.length > 0;
    return (
      <Page>
        <PageHeader
          title="Runs"
          description="Your own agent makes a change in a worktree. Checks and a critic judge it, and you land it."
        />
        <Follow isBusy={running.length > 0} />
        <Problems problems={problems} />
        {!hasRuns && backlog.length === 0 && problems.length === 0 && (
          <EmptyState icon={<Play />} title="No run yet, and the backlog is empty">
            Press “Do it for me” on an accepted proposal. Or, in a project, run{' '}
            <Code>pantry-signals backlog add --goal "…" --check "…"</Code>
          </EmptyState>
        )}
        {hasRuns && <RunTotals {...board} />}
        {budget.exhausted && <Callout tone="warn">{budget.exhausted} Nothing more starts unattended.</Callout>}
        {running.map(({ id, goal, output }) => (
          <Section
            key={id}
            title={`Running: ${goal}`}
            actions={<ActionButton action={stop.bind(null, id)}>Stop</ActionButton>}
          >
            <LiveOutput run={id} lines={output} />
          </Section>
        ))}
        {waiting.length > 0 && (
          <Section title="Waiting for you">
            <RunList label="Waiting for you" runs={waiting} />
          </Section>
        )}
        {backlog.length > 0 && (
          <Section title="Backlog" description="In the order in which beat hands it out.">
            <BacklogTable items={backlog} actions={{ preview, start }} />
          </Section>
        )}
        <Roles {...roles} judge={judge} />
        {over.length > 0 && (
          <Section title="Ended" description={over.length > OVER_SHOWN && `The last ${OVER_SHOWN} of ${over.length}.`}>
            <RunList label="Ended" runs={over.slice(0, OVER_SHOWN)} />
          </Section>
        )}
      </Page>
    );
  });
}
