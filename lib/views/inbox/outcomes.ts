import type { Pantry } from '@/lib/core/pantry/pantry';
import { projectNamer } from '@/lib/history/sessions/names';
import { EVENTS, type Outcome } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { type FacetFilter, type Facets, facetsOf, harnessName, matchesFacets } from '../facets';
import { type Paging, pageOf } from '../paging';
import { reasonInWords } from './view';

const PAGE_SIZE = 50;

export interface OutcomeFilter extends FacetFilter {
  event?: string;
}

export interface OutcomeRow extends Pick<Outcome, 'id' | 'at' | 'event' | 'kind' | 'proposal' | 'projects'> {
  /** `null` for a line about a whole kind, or a proposal that is gone. */
  title: string | null;
  harnessNames: string[];
  /** What else the line says, in words. */
  note: string | null;
  isUndone: boolean;
}

export interface OutcomeList {
  rows: OutcomeRow[];
  paging: Paging;
  facets: Facets;
  events: string[];
}

export function titlesOf({ plans, proposals }: ProposalBoard): Map<string | null, string> {
  return new Map([...plans, ...proposals].map(({ id, title }) => [id, title]));
}

/** Oldest first. */
export function filterOutcomes(pantry: Pantry, board: ProposalBoard, filter: OutcomeFilter): Outcome[] {
  const titles = titlesOf(board);
  const projectName = projectNamer(pantry);
  return board.outcomes.filter((line) => {
    const texts = () => [
      line.event,
      line.kind,
      titles.get(line.proposal) ?? '',
      line.proposal ?? '',
      reasonInWords(line.reason ?? ''),
      ...line.projects.map(projectName),
      ...line.harnesses.map((id) => harnessName(pantry, id)),
    ];
    return (!filter.event || line.event === filter.event) && matchesFacets(line, filter, texts);
  });
}

const UNLOCKED_BY = new Map([
  ['owner', 'You turned it on'],
  ['earned', 'The kind before it earned this'],
  ['quiet', 'The kind before it went quiet'],
]);

function noteOn(line: Outcome, { outcomes }: ProposalBoard, titles: Map<string | null, string>): string | null {
  if (line.event === 'unlocked') return UNLOCKED_BY.get(line.reason ?? '') ?? null;
  if (line.event === 'set-aside' && line.reason === 'thin') return 'Queued by refine, which found nothing to write';
  if (line.event === 'set-aside') return `By refine, and no verdict of yours: ${reasonInWords(line.reason ?? '')}`;
  if (line.undoes) return `Takes back “${outcomes.find(({ id }) => id === line.undoes)?.event ?? 'an earlier line'}”`;
  if (line.into) return `Into “${titles.get(line.into) ?? line.into}”`;
  if (line.tuning) return `To ${line.tuning.threshold} sessions${line.tuning.strict ? ', with closer matching' : ''}`;
  if (line.skill) return `The skill ${line.skill}`;
  return line.reason ? reasonInWords(line.reason) : null;
}

/** One page of the outcome log, newest first. */
export function listOutcomes(pantry: Pantry, board: ProposalBoard, filter: OutcomeFilter, page: number): OutcomeList {
  const titles = titlesOf(board);
  const undone = new Set(board.outcomes.map(({ undoes }) => undoes));
  const { rows, paging } = pageOf(filterOutcomes(pantry, board, filter).reverse(), page, PAGE_SIZE);
  return {
    rows: rows.map((line) => ({
      id: line.id,
      at: line.at,
      event: line.event,
      kind: line.kind,
      proposal: line.proposal,
      projects: line.projects,
      title: titles.get(line.proposal) ?? null,
      harnessNames: line.harnesses.map((id) => harnessName(pantry, id)),
      note: noteOn(line, board, titles),
      isUndone: undone.has(line.id),
    })),
    paging,
    facets: facetsOf(pantry, board.outcomes),
    events: EVENTS.filter((event) => board.outcomes.some((line) => line.event === event)),
  };
}
