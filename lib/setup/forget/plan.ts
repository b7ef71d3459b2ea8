import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { syncSeenSessions } from '@/lib/history/sessions/seen';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { changedFiles } from './files';
import { changedProposals } from './proposals';
import { countRows } from './rows';
import { type ForgetTarget, scopeOf } from './scope';

export type { ForgetTarget };

/** What forgetting would remove. */
export interface ForgetPlan {
  /** `null` when a session is forgotten. */
  project: string | null;
  /** The other projects that go with it: those under it, and its clones. */
  projects: string[];
  /** Ids, subagents included. */
  sessions: string[];
  prompts: number;
  events: number;
  signals: number;
  /** `trim` takes the forgotten sessions' lines or quotes out, and keeps the rest. */
  proposals: { id: string; title: string; action: 'delete' | 'trim' }[];
  files: { path: string; action: 'delete' | 'trim' }[];
}

const actionFor = (result: unknown) => (result === null ? 'delete' : 'trim');

/** The plan, and the changes that carry it out. */
export function workOutForgetting(pantry: Pantry, target: ForgetTarget) {
  const db = openIndex(pantry);
  // The index may be behind the record's files, or new.
  syncSeenSessions(pantry, db);
  syncLedgers(pantry);
  const scope = scopeOf(pantry, target);
  const proposals = changedProposals(pantry, scope);
  const files = changedFiles(pantry, scope, proposals);
  const plan: ForgetPlan = {
    project: scope.folder?.path ?? null,
    projects: [...scope.whole].filter((project) => project !== scope.folder?.path),
    sessions: [...scope.sessions],
    ...countRows(db, scope),
    proposals: proposals.map(({ before: { id, title }, after }) => ({ id, title, action: actionFor(after) })),
    files: files.map(({ path, content }) => ({ path, action: actionFor(content) })),
  };
  return { plan, scope, proposals, files };
}

/** Removes nothing. Throws `not-found` for a target that nothing is known about. */
export function planForget(pantry: Pantry, target: ForgetTarget): ForgetPlan {
  return workOutForgetting(pantry, target).plan;
}
