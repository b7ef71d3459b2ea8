import type { Metadata } from 'next';
import { renderPage } from '@/app/_server/render-page';
import { Attempts } from '@/components/runs/attempts';
import { Follow, LiveOutput } from '@/components/runs/live-output';
import { RunButtons } from '@/components/runs/run-buttons';
import { RunFacts, RunStatusNote } from '@/components/runs/status';
import { DiffView } from '@/components/ui/diff-view';
import { Page, PageHeader, Section } from '@/components/ui/page';
import { backlogProjects } from '@/lib/runs/backlog/backlog';
import { reportRun } from '@/lib/runs/report';
import { requireRun } from '@/lib/runs/state/store';
import * as actions from '../actions';

export const metadata: Metadata = { title: 'Run' };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return renderPage('Run', async (pantry) => {
    const { files, output, ...run } = await reportRun(pantry, requireRun(pantry, backlogProjects(pantry), id));
    const isRunning = run.status === 'running';
    const printed = output.length > 0 && (
      <Section title="Output">
        <LiveOutput run={run.id} lines={output} />
      </Section>
    );
    return (
      <Page>
        <PageHeader
          title={run.goal}
          description={<RunFacts run={run} />}
          actions={<RunButtons run={run} canLand={run.refusals.length === 0} actions={{ ...actions }} />}
        />
        <Follow isBusy={isRunning} />
        <RunStatusNote run={run} refusals={run.refusals} />
        {isRunning && printed}
        {files.length > 0 && (
          <Section title="Change">
            {files.map((file) => (
              <DiffView key={file.file} {...file} />
            ))}
          </Section>
        )}
        <Attempts attempts={run.history} />
        {!isRunning && printed}
      </Page>
    );
  });
}
