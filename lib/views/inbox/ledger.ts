import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Session } from '@/lib/history/sessions/all';
import { listSessions } from '@/lib/history/sessions/list';
import { listProjects } from '@/lib/history/sessions/projects';
import { searchPrompts } from '@/lib/history/sessions/search';
import { type Turn, turnsAround, turnsBefore } from '@/lib/history/sessions/turns';
import { visibleSessions } from '@/lib/history/sessions/visible';
import { listSignals } from '@/lib/signals/ledger/list';
import { type FacetFilter, type Facets, facetsOf, harnessName } from '../facets';
import { type Paging, pageOf } from '../paging';

const PAGE_SIZE = 50;
const OPENING_LENGTH = 200;
const MOST_TURNS = 100_000;

/** A signal, a session or a prompt: some text, and the session that it comes from. */
export interface LedgerRow {
  id: string;
  text: string;
  /** A signal's kind. */
  kind?: string;
  note?: string;
  at: string;
  harness: string;
  harnessName: string;
  session: string;
  project: string | null;
  /** For a search's hit: the page of its session that holds it. */
  hit?: { at: string; page: number };
}

export type LedgerView = 'signals' | 'sessions' | 'prompts';

type Found = { rows: Omit<LedgerRow, 'harnessName'>[]; total: number };
type Finder = (pantry: Pantry, filter: FacetFilter, range: { offset: number; limit: number }) => Found;

const FINDERS: Record<LedgerView, Finder> = {
  signals(pantry, { kind, project, harness }, range) {
    const { signals, total } = listSignals(pantry, { kind, project, harness }, range);
    const rows = signals.map(({ pattern, source, ...signal }) => ({ ...signal, text: pattern, note: source }));
    return { rows, total };
  },

  sessions(pantry, { project, harness }, range) {
    const { sessions, total } = listSessions(pantry, { project, harness, ...range });
    const rows = sessions.map((session) => ({
      id: `${session.harness}/${session.id}`,
      text: (session.prompts[0] ?? session.commands[0] ?? '').slice(0, OPENING_LENGTH),
      note: (session.parent && 'subagent') || (session.scripted && 'scripted') || String(session.prompts.length),
      at: session.startedAt,
      harness: session.harness,
      session: session.id,
      project: session.project,
    }));
    return { rows, total };
  },

  prompts(pantry, { q = '', project, harness }, range) {
    const { hits, total } = searchPrompts(pantry, q, { project, harness, ...range });
    const rows = hits.map(({ excerpt, ...found }) => ({
      ...found,
      text: excerpt,
      hit: { at: found.at, page: Math.floor(turnsBefore(pantry, found) / PAGE_SIZE) + 1 },
    }));
    return { rows, total };
  },
};

export function listLedger(
  pantry: Pantry,
  view: LedgerView,
  filter: FacetFilter,
  page: number,
): { rows: LedgerRow[]; paging: Paging } {
  const { rows, total } = FINDERS[view](pantry, filter, { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
  const lastPage = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (page > lastPage) return listLedger(pantry, view, filter, lastPage);
  return {
    rows: rows.map((row) => ({ ...row, harnessName: harnessName(pantry, row.harness) })),
    paging: { page, pageSize: PAGE_SIZE, total },
  };
}

export function ledgerFacets(pantry: Pantry): Facets {
  const projects = listProjects(pantry).filter(({ excluded }) => !excluded);
  const rows = projects.map(({ path, harnesses }) => ({ kind: '', projects: [path], harnesses }));
  return { ...facetsOf(pantry, rows), kinds: pantry.kinds.map(({ id }) => ({ value: id, label: id })) };
}

export interface SessionView {
  session: Session;
  harnessName: string;
  turns: Turn[];
  paging: Paging;
}

/** One page of what the owner typed in a session. */
export function showSession(pantry: Pantry, harness: string, id: string, page: number): SessionView {
  const session = visibleSessions(pantry, { harness }).find((candidate) => candidate.id === id);
  if (!session) throw new PantryError('not-found', `No session "${id}" is stored on this machine.`);
  const { rows, paging } = pageOf(turnsAround(pantry, { harness, session: id, at: 0 }, MOST_TURNS), page, PAGE_SIZE);
  return { session, harnessName: harnessName(pantry, harness), turns: rows, paging };
}
