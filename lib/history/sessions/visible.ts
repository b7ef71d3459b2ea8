import { compareText } from '@/lib/base/collections';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allSessions, type Session } from './all';
import { loadLeftOut } from './left-out';

export interface SessionFilter {
  harness?: string;
  project?: string;
}

export interface Paging {
  /** Everything, by default. */
  limit?: number;
  offset?: number;
}

/** Newest first, without those of a project that was excluded after it had been read. */
export function visibleSessions(pantry: Pantry, { harness, project }: SessionFilter = {}): Session[] {
  const isLeftOut = loadLeftOut(pantry);
  return allSessions(openIndex(pantry))
    .filter((row) => (harness ?? row.harness) === row.harness && (project ?? row.project) === row.project)
    .filter((row) => !isLeftOut(row))
    .sort((a, b) => b.startedAt - a.startedAt || compareText(a.harness, b.harness) || compareText(a.id, b.id));
}
