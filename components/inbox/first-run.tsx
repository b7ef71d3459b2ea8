import { FolderSearch, ScanSearch } from 'lucide-react';
import type { SourceSummary } from '@/lib/history/sources/list';
import { Sources } from '../settings/sources';
import { HarvestProgress } from '../shell/harvest-status';
import { Code } from '../ui/code';
import { Page, PageHeader, Section } from '../ui/page';
import { PageTitle } from '../ui/page-title';
import { EmptyState } from '../ui/states';
import { DemoButton } from './demo-button';

export function FirstHarvest() {
  return (
    <Page className="max-w-3xl">
      <PageHeader title="Inbox" />
      <EmptyState icon={<ScanSearch />} title="Reading your history" action={<HarvestProgress className="w-72" />}>
        What you keep telling your coding agents will appear here in a moment. It is all read on this machine.
      </EmptyState>
    </Page>
  );
}

/** Stands in for the overview, whose ranks and rates would be those of a few sessions. */
export function FirstLook() {
  return (
    <div className="flex min-h-12 flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2">
      <PageTitle className="font-semibold text-lg tracking-tight">Inbox</PageTitle>
      <p className="mr-auto text-muted">From your newest sessions. More will come, and these may change.</p>
      <HarvestProgress className="w-56" />
    </div>
  );
}

export function NoTranscripts({ sources, configFile }: { sources: SourceSummary[]; configFile: string }) {
  const hasProblems = sources.some(({ problems }) => problems.length > 0);
  const hasLeftOut = sources.some(({ leftOut }) => leftOut > 0);
  const title = (hasProblems && 'Your transcripts could not be read') || (hasLeftOut && 'Every session is left out');
  return (
    <Page className="max-w-3xl">
      <PageHeader title="Inbox" />
      <EmptyState
        icon={<FolderSearch />}
        title={title || 'No transcripts found'}
        action={<DemoButton />}
        className="py-10"
      >
        Pantry Signals learns from your sessions with coding agents, and picks up new ones as they come. Meanwhile the
        demo shows three made-up months: <Code className="whitespace-nowrap">pantry-signals serve --demo</Code>
      </EmptyState>
      <Section
        title="Where it looked"
        description={
          <>
            If yours are elsewhere, name the folder under <Code>roots</Code> in <Code>{configFile}</Code>
          </>
        }
      >
        <Sources sources={sources} />
      </Section>
    </Page>
  );
}
