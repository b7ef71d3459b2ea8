'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, startTransition, useOptimistic, useState } from 'react';
import type { InboxList } from '@/lib/views/inbox/list';
import { Button } from '../ui/button';
import { FacetFilters } from '../ui/facet-filters';
import { SearchBox } from '../ui/filters';
import { formatCount } from '../ui/format';
import { Link } from '../ui/link';
import { Pager } from '../ui/pager';
import { Tabs } from '../ui/tabs';
import { useHotkeys } from '../ui/use-hotkeys';
import { useInbox } from './actions';
import { Detail } from './detail';
import { useProposalDialogs } from './dialogs';
import { PROPOSAL_KEYS as KEYS } from './keys';
import { RejectButton } from './reject-button';
import { Row } from './rows';
import type { Finish } from './triage';
import { perform, undoLast } from './undo-history';
import { useFilteredHref } from './use-filtered-href';
import { useSelection } from './use-selection';

const TAB_LABELS = { open: 'Open', queued: 'Queued', snoozed: 'Snoozed', decided: 'Decided' };
const NONE: string[] = [];

interface InboxProps {
  list: InboxList;
  /** The proposals that are new since the last review. */
  newIds: string[];
  /** By proposal id. */
  effects: Record<string, ReactNode>;
  /** Shown when the tab holds nothing. */
  empty: ReactNode;
}

/** The list beside the selected proposal. */
export function Inbox({ list, newIds, effects, empty }: InboxProps) {
  const router = useRouter();
  const href = useFilteredHref();
  const { actions } = useInbox();
  const [leaving, addLeaving] = useOptimistic(NONE, (ids, more: string[]) => [...ids, ...more]);
  const proposals = list.proposals.filter(({ id }) => !leaving.includes(id));
  const { selected, select, returnTo, move } = useSelection(proposals);
  const [tickedIds, setTickedIds] = useState(NONE);
  const ticked = proposals.filter(({ id, decidedAt }) => tickedIds.includes(id) && !decidedAt);
  const tick = (id: string) =>
    setTickedIds((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));

  const finish: Finish = (ids, step) =>
    new Promise((resolve) =>
      startTransition(async () => {
        if (list.tab !== 'decided') addLeaving(ids);
        const result = await perform(step);
        // Else the same key, pressed again, would decide the next proposal.
        if (!result.ok) returnTo(ids[0]);
        resolve(result);
      }),
    );
  const { open, dialogs } = useProposalDialogs(finish);

  async function rejectTicked(reason?: string) {
    const seen = ticked.map(({ id, revision }) => ({ id, revision }));
    const subject = formatCount(seen.length, 'proposal');
    setTickedIds(NONE);
    const act = () => actions.rejectAll(seen, reason);
    const result = await finish(tickedIds, { done: 'Rejected', subject, act, revert: actions.undo });
    if (!result.ok) setTickedIds(tickedIds);
  }

  useHotkeys({
    [KEYS.next.keys]: () => move(1),
    [KEYS.previous.keys]: () => move(-1),
    [KEYS.open.keys]: selected && (() => router.push(href.proposal(selected.id))),
    [KEYS.tick.keys]: selected && (() => tick(selected.id)),
    [KEYS.undo.keys]: undoLast,
    Escape: () => setTickedIds(NONE),
  });

  const tabs = list.counts
    .filter(({ tab, count }) => tab !== 'snoozed' || count > 0 || list.tab === tab)
    .map(({ tab, count }) => ({ value: tab, label: TAB_LABELS[tab], count }));

  return (
    <div className="flex flex-1 flex-col border-t lg:min-h-96">
      <div className="flex flex-wrap items-center gap-1.5 border-b px-3 py-2">
        <div className="mr-auto">
          <Tabs label="Status" param="tab" current={list.tab} tabs={tabs} />
        </div>
        <SearchBox label="Search" className="max-sm:w-full sm:max-w-52 sm:flex-1 sm:basis-28 [&_input]:h-7" />
        <FacetFilters facets={list.facets} className="h-7 text-xs max-sm:flex-1" />
      </div>
      {selected ? (
        <div className="flex min-h-0 flex-1 flex-col lg:grid lg:grid-cols-[clamp(17rem,27%,26rem)_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)]">
          <div className="flex flex-col lg:border-r">
            {ticked.length > 0 && (
              <div className="sticky bottom-0 z-10 order-1 flex items-center gap-1 border-t bg-surface p-2">
                <RejectButton label={`Reject ${ticked.length}`} onReject={rejectTicked} />
                <Button variant="ghost" className="ml-auto" onClick={() => setTickedIds(proposals.map(({ id }) => id))}>
                  Select all
                </Button>
                <Button variant="ghost" onClick={() => setTickedIds(NONE)}>
                  Clear
                </Button>
              </div>
            )}
            <ul aria-label="Proposals" className="relative flex flex-1 flex-col gap-px overflow-y-auto p-1.5">
              {proposals.map((proposal) => (
                <Row
                  key={proposal.id}
                  proposal={proposal}
                  href={href.proposal(proposal.id)}
                  isNew={newIds.includes(proposal.id)}
                  isSelected={proposal === selected}
                  isTicked={ticked.includes(proposal)}
                  onSelect={() => select(proposal.id)}
                  onTick={() => tick(proposal.id)}
                />
              ))}
            </ul>
            <Pager {...list.paging} className="border-t px-4 py-2" />
          </div>
          <div
            key={selected.id}
            className="relative max-lg:sticky max-lg:top-0 max-lg:z-10 max-lg:order-first max-sm:pointer-coarse:hidden lg:overflow-y-auto"
          >
            <Detail
              proposal={selected}
              finish={finish}
              open={open}
              level={2}
              effect={effects[selected.id]}
              hasRejectKeys={ticked.length === 0}
              moreQuotes={
                selected.quotes.length < selected.sightings && (
                  <Link href={href.proposal(selected.id)} className="link self-start text-xs">
                    All {formatCount(selected.sightings, 'quote')}
                  </Link>
                )
              }
            />
          </div>
        </div>
      ) : (
        <div className="overflow-y-auto">{empty}</div>
      )}
      {dialogs}
    </div>
  );
}
