import { type MouseEvent, type ReactNode, useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { formatCount } from '../ui/format';
import { ProjectName } from '../ui/project-name';
import { ApplyDialog } from './apply-dialog';
import { Draft } from './draft';
import { EditDialog } from './edit-dialog';
import { Facts } from './facts';
import { PROPOSAL_KEYS } from './keys';
import { KindLabel } from './kind-label';
import { DropDialog, MergeDialog } from './pickers';
import { PromptDialog, usePrompt } from './prompt-dialog';
import { Quotes } from './quotes';
import { Toolbar } from './toolbar';
import { type Finish, useTriage } from './triage';

interface DetailProps {
  proposal: ProposalView;
  finish: Finish;
  /** 1 on the proposal's own page, 2 beside the list. */
  level: 1 | 2;
  hasRejectKeys?: boolean;
  /** The way to the quotes that are not shown. */
  moreQuotes: ReactNode;
  /** What followed its acceptance. */
  effect?: ReactNode;
}

/** By the second click of a double click, the next proposal or quote is already under the pointer. */
function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}

export function Detail({ proposal, finish, level, hasRejectKeys = true, moreQuotes, effect }: DetailProps) {
  const triage = useTriage(proposal, finish);
  const prompt = usePrompt(proposal.id);
  const [dialog, setDialog] = useState<'edit' | 'apply' | 'merge' | 'drop' | null>(null);
  const onClose = () => setDialog(null);
  const [Title, Heading] = level === 1 ? (['h1', 'h2'] as const) : (['h2', 'h3'] as const);
  const canDrop = !proposal.decidedAt && proposal.sightings > 1;

  const proposed = (
    <section className="flex flex-col gap-2">
      <Heading className="font-semibold">What is proposed</Heading>
      <Draft text={proposal.draft} />
    </section>
  );

  return (
    <article aria-label="Proposal" className="@container" onClickCapture={dropRepeatedClick}>
      <Toolbar
        proposal={proposal}
        triage={triage}
        hasRejectKeys={hasRejectKeys}
        onEdit={() => setDialog('edit')}
        onApply={() => setDialog('apply')}
        onPrompt={prompt.make}
      />
      <div className="grid max-w-7xl @3xl:grid-cols-[minmax(0,1fr)_12.5rem] grid-cols-1 gap-x-9 gap-y-7 @3xl:px-6 px-4 pt-5 pb-24">
        <div className="flex flex-col gap-4">
          <div>
            <Title dir="auto" className="wrap-anywhere font-semibold text-xl tracking-tight">
              {proposal.title}
            </Title>
            <p className="wrap-anywhere mt-1.5 text-muted">
              <Badge className="mr-2 align-middle">
                <KindLabel kind={proposal.kind} />
              </Badge>
              {proposal.changeName} for{' '}
              {proposal.project ? <ProjectName project={proposal.project} /> : 'all your projects'}, because this came
              up in {formatCount(proposal.sessions, 'session')}.
            </p>
            {proposal.needs && <p className="wrap-anywhere mt-1.5 text-muted">{proposal.needs}</p>}
          </div>
          {effect}
          {/* On its own page the quotes may run long, so the change comes first. */}
          {level === 1 && proposed}
          <section className="flex flex-col gap-2">
            <div className="flex min-h-7 items-center">
              <Heading className="mr-auto font-semibold">Evidence</Heading>
              {canDrop && (
                <Button variant="ghost" size="sm" hotkey={PROPOSAL_KEYS.drop.keys} onClick={() => setDialog('drop')}>
                  Drop a quote
                </Button>
              )}
              {!proposal.decidedAt && (
                <Button variant="ghost" size="sm" hotkey={PROPOSAL_KEYS.merge.keys} onClick={() => setDialog('merge')}>
                  Merge
                </Button>
              )}
            </div>
            <Quotes quotes={proposal.quotes} onDrop={canDrop ? triage.drop : undefined} />
            <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-2">
              <p className="wrap-anywhere flex-1 basis-64 text-muted text-xs leading-5">
                <span className="font-medium text-ink">Why these are grouped.</span> {proposal.why}
              </p>
              {moreQuotes}
            </div>
          </section>
          {level === 2 && proposed}
        </div>
        <Facts proposal={proposal} />
      </div>
      {dialog === 'edit' && <EditDialog proposal={proposal} onAccept={triage.acceptEdited} onClose={onClose} />}
      {dialog === 'apply' && (
        <ApplyDialog proposal={proposal} onApply={triage.apply} onPrompt={prompt.make} onClose={onClose} />
      )}
      {dialog === 'merge' && <MergeDialog proposal={proposal} triage={triage} onClose={onClose} />}
      {dialog === 'drop' && <DropDialog proposal={proposal} triage={triage} onClose={onClose} />}
      {prompt.made && <PromptDialog {...prompt.made} onClose={prompt.close} />}
    </article>
  );
}
