// Refine may take a proposal out of the inbox. That is no verdict: no score counts it, and its days stand still.
import { PantryError } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { commitOutcomes } from '../proposals/commit';
import { requireProposal } from '../proposals/list';
import { logDueOutcomes } from '../proposals/log-due';
import { proposalLine } from '../proposals/outcome-line';
import type { Proposal } from '../proposals/proposal';
import { linesOfType, readRefined } from './log';

export interface SetAside extends Pick<Proposal, 'id' | 'kind' | 'title' | 'project' | 'sessions' | 'evidence'> {
  /** ISO. */
  at: string;
  /** The model's reason. */
  why: string;
}

/** Newest first. */
export function listSetAside(pantry: Pantry): SetAside[] {
  const { setAside, lives } = logDueOutcomes(pantry);
  const reasons = linesOfType(readRefined(pantry).lines, 'aside');
  return setAside
    .map(({ id, kind, title, project, sessions, evidence }) => {
      const line = lives.get(id)?.setAside;
      const given = reasons.findLast(({ proposal }) => proposal === id);
      const mayShow = given?.sessions.every((session) =>
        evidence.some((one) => one.session === session && !isMarked(pantry, one.project, 'private')),
      );
      const stock = line?.reason === 'not-a-pattern' ? 'Not a real pattern.' : 'Nothing worth writing.';
      return {
        id,
        kind,
        title,
        project,
        sessions,
        evidence,
        at: line?.at ?? '',
        why: (mayShow && given?.why) || stock,
      };
    })
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

/** Puts it back in the inbox. Refine never sets it aside again. */
export function bringBack(pantry: Pantry, id: string): Proposal {
  const board = commitOutcomes(pantry, ({ setAside, lives }) => {
    const proposal = setAside.find((one) => one.id === id);
    if (!proposal)
      throw new PantryError(
        'not-found',
        `"${id}" is not set aside. "pantry-signals refine --set-aside" lists what is.`,
      );
    return [proposalLine(pantry, proposal, 'undone', { undoes: lives.get(id)?.setAside?.id })];
  });
  return requireProposal(board, id);
}
