'use client';

import { ArrowLeft, ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { ProposalPage as Shown } from '@/lib/views/inbox/list';
import { Button } from '../ui/button';
import { LinkButton } from '../ui/link';
import { Pager } from '../ui/pager';
import { useHotkeys } from '../ui/use-hotkeys';
import { Detail } from './detail';
import { useProposalDialogs } from './dialogs';
import { PROPOSAL_KEYS as KEYS } from './keys';
import type { Finish } from './triage';
import { onUndone, perform, undoLast } from './undo-history';
import { useFilteredHref } from './use-filtered-href';

/** One proposal with all its quotes. On a phone it stands in for the pane. */
export function ProposalPage({ proposal, paging, tab, previous, next, effect }: Shown & { effect?: ReactNode }) {
  const router = useRouter();
  const isBusy = useRef(false);
  const href = useFilteredHref();
  const inbox = href.inbox(tab);
  const goTo = (id: string | null) => router.push(id ? href.proposal(id) : inbox);

  const finish: Finish = async (_ids, step) => {
    if (isBusy.current) return { ok: false, message: 'The last action is still being saved.' };
    isBusy.current = true;
    const result = await perform(step);
    if (result.ok && tab !== 'decided') goTo(next ?? previous);
    isBusy.current = false;
    return result;
  };
  const { open, dialogs } = useProposalDialogs(finish);

  const show = useEffectEvent((id: string) => router.replace(href.proposal(id), { scroll: false }));
  useEffect(() => onUndone((id) => show(id)), []);
  useHotkeys({ [KEYS.undo.keys]: undoLast, Escape: () => goTo(null) });

  return (
    <div>
      <div className="flex h-12 items-center gap-1 border-b px-2 md:px-4">
        <LinkButton href={inbox} variant="ghost" className="mr-auto">
          <ArrowLeft />
          Inbox
        </LinkButton>
        <span className="mr-2 truncate font-mono text-muted text-xs">{proposal.id}</span>
        <Button
          size="icon"
          aria-label={KEYS.previous.label}
          hotkey={KEYS.previous.keys}
          disabled={!previous}
          onClick={() => goTo(previous)}
        >
          <ChevronUp />
        </Button>
        <Button
          size="icon"
          aria-label={KEYS.next.label}
          hotkey={KEYS.next.keys}
          disabled={!next}
          onClick={() => goTo(next)}
        >
          <ChevronDown />
        </Button>
      </div>
      <Detail
        key={proposal.id}
        proposal={proposal}
        finish={finish}
        open={open}
        level={1}
        effect={effect}
        moreQuotes={<Pager {...paging} className="w-full" />}
      />
      {dialogs}
    </div>
  );
}
