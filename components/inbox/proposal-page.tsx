'use client';

import { ArrowLeft, ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useRef } from 'react';
import type { ProposalPage as Shown } from '@/lib/views/inbox/list';
import { Button } from '../ui/button';
import { LinkButton } from '../ui/link';
import { Pager } from '../ui/pager';
import { useHotkeys } from '../ui/use-hotkeys';
import { Detail } from './detail';
import { PROPOSAL_KEYS as KEYS } from './keys';
import type { Finish } from './triage';
import { onUndone, perform, undoLast } from './undo-history';

/** One proposal with all its quotes. On a phone it stands in for the pane. */
export function ProposalPage({ proposal, paging, tab, previous, next, effect }: Shown & { effect?: ReactNode }) {
  const router = useRouter();
  const isBusy = useRef(false);
  const inbox = tab === 'open' ? '/signals' : `/signals?tab=${tab}`;
  const goTo = (id: string | null) => router.push(id ? `/signals/${id}` : inbox);

  const finish: Finish = async (_ids, step) => {
    if (isBusy.current) return;
    isBusy.current = true;
    if ((await perform(step)) && tab !== 'decided') goTo(next ?? previous);
    isBusy.current = false;
  };

  useEffect(() => onUndone((id) => router.replace(`/signals/${id}`, { scroll: false })), [router]);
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
        level={1}
        effect={effect}
        moreQuotes={<Pager {...paging} className="w-full" />}
      />
    </div>
  );
}
