import { compareText, groupBy, unique } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { requireProposal } from '@/lib/signals/proposals/list';
import type { Evidence, Proposal } from '@/lib/signals/proposals/proposal';
import { markShown } from '@/lib/signals/proposals/triage';
import { type FacetFilter, type Facets, facetsOf, matchesFacets } from '../facets';
import { type Paging, pageOf } from '../paging';
import { TABS, type Tab, tabOf } from './tabs';
import { type ProposalView, viewOf } from './view';

const PAGE_SIZE = 20;
const QUOTES_IN_PANE = 4;
const QUOTES_PER_PAGE = 50;

export interface InboxFilter extends FacetFilter {
  tab?: string;
}

export interface InboxList {
  tab: Tab;
  /** What each tab holds under the filter. */
  counts: { tab: Tab; count: number }[];
  isFiltered: boolean;
  facets: Facets;
  proposals: ProposalView[];
  paging: Paging;
}

function inTabOrder(tab: Tab, ranked: readonly Proposal[]): readonly Proposal[] {
  return tab === 'decided' ? ranked.toSorted((a, b) => compareText(b.decidedAt ?? '', a.decidedAt ?? '')) : ranked;
}

function matchingProposals({ proposals }: ProposalBoard, filter: FacetFilter): Proposal[] {
  return proposals.filter((proposal) =>
    matchesFacets(proposal, filter, () => [
      proposal.id,
      proposal.title,
      ...proposal.evidence.map(({ quote }) => quote),
    ]),
  );
}

/** Newest first. A wording that is not shown yet goes before a repeat, since only it can show a wrong grouping. */
function quotesInPane({ evidence }: Proposal): Evidence[] {
  const latest = evidence.toReversed();
  const wordings = [...groupBy(latest, ({ quote }) => quote.toLowerCase()).values()].map(([first]) => first);
  const chosen = unique([...wordings, ...latest]).slice(0, QUOTES_IN_PANE);
  return latest.filter((sighting) => chosen.includes(sighting));
}

/** One page of the inbox, for a person to look at: it starts the 14 days of the open proposals on it. */
export function showInbox(pantry: Pantry, board: ProposalBoard, filter: InboxFilter, page: number): InboxList {
  const tab = TABS.find((known) => known === filter.tab) ?? 'open';
  const matching = matchingProposals(board, filter);
  const byTab = groupBy(matching, tabOf);
  const { rows, paging } = pageOf(inTabOrder(tab, byTab.get(tab) ?? []), page, PAGE_SIZE);
  markShown(pantry, rows);
  return {
    tab,
    counts: TABS.map((each) => ({ tab: each, count: byTab.get(each)?.length ?? 0 })),
    isFiltered: Boolean(filter.kind || filter.project || filter.harness || filter.q),
    facets: facetsOf(pantry, board.proposals),
    proposals: rows.map((proposal) => viewOf(pantry, proposal, quotesInPane(proposal))),
    paging,
  };
}

export interface ProposalPage {
  proposal: ProposalView;
  /** Of its quotes. */
  paging: Paging;
  tab: Tab;
  /** Its neighbours in that tab, under the filter. */
  previous: string | null;
  next: string | null;
}

/** One proposal with a page of its quotes. Like the inbox, it starts the 14 days. */
export function showProposal(
  pantry: Pantry,
  board: ProposalBoard,
  id: string,
  filter: FacetFilter,
  page: number,
): ProposalPage {
  const proposal = requireProposal(board, id);
  markShown(pantry, [proposal]);
  const tab = tabOf(proposal);
  const matching = new Set([proposal, ...matchingProposals(board, filter)]);
  const sameTab = board.proposals.filter((other) => matching.has(other) && tabOf(other) === tab);
  const ordered = inTabOrder(tab, sameTab);
  const place = ordered.indexOf(proposal);
  const { rows, paging } = pageOf(proposal.evidence.toReversed(), page, QUOTES_PER_PAGE);
  return {
    proposal: viewOf(pantry, proposal, rows),
    paging,
    tab,
    previous: ordered[place - 1]?.id ?? null,
    next: ordered[place + 1]?.id ?? null,
  };
}
