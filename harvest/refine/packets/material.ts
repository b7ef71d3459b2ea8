// The one gate for what may go into a packet.
import { ownProse } from '@/harvest/text/prose';
import { unique } from '@/lib/base/collections';
import { mapTexts } from '@/lib/base/files/map-texts';
import { oneLine } from '@/lib/base/files/markdown';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames } from '@/lib/core/privacy/names';
import { redactAllThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import type { Session } from '@/lib/history/sessions/all';
import { visibleSessions } from '@/lib/history/sessions/visible';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { textsIn } from '@/lib/signals/proposals/wording';
import { readRefined } from '@/lib/signals/refined/log';
import { type Results, resultsOf } from '../results';

export interface RefineScope {
  /** Only this project's sessions and proposals, by its path. */
  project?: string;
  /** Only Write, and only for this proposal. */
  proposal?: string;
  /** Only these sessions: the ones that there were when the owner said yes. */
  sessions?: readonly string[];
  /** Only what had happened in them by then, in epoch milliseconds. */
  until?: number;
}

export interface Material {
  pantry: Pantry;
  board: ProposalBoard;
  results: Results;
  /** Nothing later than this may be sent. */
  until: number;
  /** The ids of the sessions that are neither private, excluded nor forgotten. */
  usable: ReadonlySet<string>;
  /** Those of them that are in scope, by id, newest first. */
  sessions: ReadonlyMap<string, Session>;
  /** Those whose title may be sent, best first, with only the evidence that may. */
  proposals: Proposal[];
  setAside: Proposal[];
}

export function loadMaterial(pantry: Pantry, scope: RefineScope): Material {
  const agreed = scope.sessions && new Set(scope.sessions);
  const all = visibleSessions(pantry).filter(
    ({ project, cwd }) => !isMarked(pantry, project, 'private') && !isMarked(pantry, cwd, 'private'),
  );
  const usable = new Set(all.map(({ id }) => id));
  const inScope = all.filter(({ id, project }) => (scope.project ?? project) === project && (agreed?.has(id) ?? true));
  const sessions = new Map(inScope.map((session) => [session.id, session]));
  const projects = new Set(inScope.map(({ project }) => project));
  const projectOf = new Map(all.map(({ id, project }) => [id, project]));
  // A title may hold words from any of its sessions.
  const isWithin = ({ session }: { session: string }) =>
    !usable.has(session) || projects.has(projectOf.get(session) ?? null);
  const board = logDueOutcomes(pantry);
  const narrowed = (proposals: readonly Proposal[]) =>
    proposals
      .filter(({ evidence }) => evidence.every(isWithin))
      .map((proposal) => ({
        ...proposal,
        evidence: proposal.evidence.filter(
          ({ session, at }) => sessions.has(session) && Date.parse(at) <= (scope.until ?? Infinity),
        ),
      }))
      .filter(({ evidence }) => evidence.length > 0);
  const results = resultsOf(readRefined(pantry).lines);
  return {
    pantry,
    board,
    results,
    until: scope.until ?? Number.MAX_SAFE_INTEGER,
    usable,
    sessions,
    proposals: narrowed(board.proposals),
    setAside: narrowed(board.setAside),
  };
}

export function originsOf({ sessions }: Material, ids: readonly string[]) {
  const used = unique(ids).flatMap((id) => sessions.get(id) ?? []);
  return {
    sessions: used.map(({ id }) => id),
    projects: unique(used.flatMap(({ project }) => project ?? [])).sort(),
    harnesses: unique(used.map(({ harness }) => harness)).sort(),
  };
}

/** A copy in which every text is fit to leave the machine. Cut a text only afterwards: half a secret is not recognised. */
export async function redacted<T>(pantry: Pantry, value: T): Promise<T> {
  const texts = unique(textsIn(value));
  const clean = await redactAllThoroughly(pantry, texts);
  const byText = new Map(texts.map((text, place) => [text, maskNames(clean[place] ?? '')]));
  return mapTexts(value, (text) => byText.get(text) ?? '');
}

/** What the owner wrote in a prompt, without what they pasted. */
export const ownWords = (prompt: string) => ownProse(prompt).trim();

/** As one line of bounded length. A request stands at either end of a long text, so its middle goes. */
export function shortened(text: string, length: number): string {
  const letters = [...oneLine(text)];
  if (letters.length <= length) return letters.join('');
  const tail = Math.floor(length / 3);
  return `${letters.slice(0, length - tail).join('')} … ${letters.slice(-tail).join('')}`;
}
