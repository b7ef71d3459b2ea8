import type { ReactNode } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { RefinedMark, WriteButton } from '../refine/buttons';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { formatCount } from '../ui/format';
import { KeyHint } from '../ui/kbd';
import { ProjectName } from '../ui/project-name';
import { dropRepeatedClick } from '../ui/single-clicks';
import { useHotkeys } from '../ui/use-hotkeys';
import type { OpenDialog } from './dialogs';
import { Draft } from './draft';
import { Facts } from './facts';
import { PROPOSAL_KEYS } from './keys';
import { KindLabel } from './kind-label';
import { Quotes } from './quotes';
import { Toolbar } from './toolbar';
import { type Finish, useTriage } from './triage';

interface DetailProps {
  proposal: ProposalView;
  finish: Finish;
  open: OpenDialog;
  /** 1 on the proposal's own page, 2 beside the list. Over a narrow list, only its toolbar shows. */
  level: 1 | 2;
  hasRejectKeys?: boolean;
  /** The way to the quotes that are not shown. */
  moreQuotes: ReactNode;
  /** What followed its acceptance. */
  effect?: ReactNode;
}

/** Its key works while it is hidden, unlike a `hotkey`. */
function EvidenceButton({ keys, label, onPress }: { keys: string; label: string; onPress(): void }) {
  useHotkeys({ [keys]: onPress });
  return (
    <Button variant="ghost" size="sm" aria-keyshortcuts={keys} onClick={onPress}>
      {label} <KeyHint keys={keys} className="text-muted" />
    </Button>
  );
}

export function Detail({ proposal, finish, open, level, hasRejectKeys = true, moreQuotes, effect }: DetailProps) {
  const triage = useTriage(proposal, finish);
  const [Title, Heading] = level === 1 ? (['h1', 'h2'] as const) : (['h2', 'h3'] as const);
  const { turns, failures } = proposal.cost;
  const canDrop = !proposal.decidedAt && proposal.sightings > 1;
  // What the main button would write must be in sight. On its own page the quotes may run long.
  const isChangeFirst = level === 1 || !proposal.thin;

  const proposed = (
    <section className="flex flex-col gap-2">
      <div className="flex min-h-7 items-center">
        <Heading className="mr-auto font-semibold">What is proposed</Heading>
        {/* For a thin draft it is the toolbar's main button. */}
        {!proposal.decidedAt && !(proposal.thin && !proposal.needs) && (
          <WriteButton variant="ghost" size="sm" proposal={proposal} />
        )}
      </div>
      <Draft text={proposal.draft} />
    </section>
  );

  return (
    <article aria-label="Proposal" className="@container" onClickCapture={dropRepeatedClick}>
      <Toolbar
        proposal={proposal}
        triage={triage}
        hasRejectKeys={hasRejectKeys}
        onOpen={(name) => open(name, proposal)}
      />
      <div
        className={cn(
          'grid max-w-7xl @3xl:grid-cols-[minmax(0,1fr)_12.5rem] grid-cols-1 gap-x-9 gap-y-7 @3xl:px-6 px-4 pt-5 pb-24',
          level === 2 && 'max-lg:hidden',
        )}
      >
        <div className="flex flex-col gap-4">
          <div>
            <Title dir="auto" className="wrap-anywhere font-semibold text-xl tracking-tight">
              {proposal.title}
            </Title>
            <p className="mt-1 font-medium text-base first-letter:uppercase">
              {proposal.costInWords}
              {turns > 0 && failures > 0 && (
                <span className="font-normal text-muted">, with {formatCount(failures, 'failed command')}</span>
              )}
            </p>
            <p className="wrap-anywhere mt-1.5 text-muted">
              <Badge className="mr-2 align-middle">
                <KindLabel kind={proposal.kind} />
              </Badge>
              {proposal.by === 'refine' && <RefinedMark className="mr-2 align-middle" />}
              {proposal.changeName} for{' '}
              {proposal.project ? <ProjectName project={proposal.project} /> : 'all your projects'}.
              {proposal.thin && !proposal.needs && ' Its draft says no more than its title.'}
            </p>
            {proposal.needs && <p className="wrap-anywhere mt-1.5 text-muted">{proposal.needs}</p>}
          </div>
          {effect}
          {isChangeFirst && proposed}
          <section className="flex flex-col gap-2">
            <div className="flex min-h-7 items-center">
              <Heading className="mr-auto font-semibold">Evidence</Heading>
              {canDrop && (
                <EvidenceButton
                  keys={PROPOSAL_KEYS.drop.keys}
                  label="Drop a quote"
                  onPress={() => open('drop', proposal)}
                />
              )}
              {!proposal.decidedAt && (
                <EvidenceButton keys={PROPOSAL_KEYS.merge.keys} label="Merge" onPress={() => open('merge', proposal)} />
              )}
            </div>
            <Quotes quotes={proposal.quotes} onDrop={canDrop ? triage.drop : undefined} />
            {proposal.merged.map(({ id, title }) => (
              <p key={id} className="flex items-center justify-between gap-3 text-muted text-xs">
                <span className="wrap-anywhere">“{title}” was merged into this.</span>
                <ActionButton size="sm" action={() => triage.unmerge(id)} done="Merge undone">
                  Undo merge
                </ActionButton>
              </p>
            ))}
            <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-2">
              <p className="wrap-anywhere flex-1 basis-64 text-muted text-xs leading-5">
                <span className="font-medium text-ink">Why these are grouped.</span> {proposal.why}
              </p>
              {moreQuotes}
            </div>
          </section>
          {!isChangeFirst && proposed}
        </div>
        <Facts proposal={proposal} />
      </div>
    </article>
  );
}
