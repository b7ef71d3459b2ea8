import { and, eq, sql } from 'drizzle-orm';
import { prompts } from '@/db/schema';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Paging, type SessionFilter, visibleSessions } from './visible';

export interface ListedSession {
  id: string;
  harness: string;
  project: string | null;
  parent: string | null;
  scripted: boolean;
  model: string | null;
  startedAt: string;
  lastAt: string;
  /** What was typed and is new in this session, in order, redacted. Words typed into a rejection are among them. */
  prompts: string[];
  /** Slash commands and shell lines. */
  commands: string[];
}

/** A page of sessions, newest first, and how many there are in all. */
export function listSessions(
  pantry: Pantry,
  { limit = Infinity, offset = 0, ...filter }: SessionFilter & Paging = {},
): { total: number; sessions: ListedSession[] } {
  const all = visibleSessions(pantry, filter);
  const typedIn = openIndex(pantry)
    .select({ text: prompts.text, form: prompts.form })
    .from(prompts)
    .where(and(eq(prompts.session, sql.placeholder('id')), eq(prompts.harness, sql.placeholder('harness'))))
    .orderBy(prompts.at, prompts.seq)
    .prepare();
  const page = all.slice(offset, offset + limit).map(({ id, harness, project, parent, scripted, model, ...times }) => {
    const typed = typedIn.all({ id, harness });
    return {
      id,
      harness,
      project,
      parent,
      scripted,
      model,
      startedAt: iso(times.startedAt),
      lastAt: iso(times.lastAt),
      prompts: typed.filter(({ form }) => form !== 'command').map(({ text }) => text),
      commands: typed.filter(({ form }) => form === 'command').map(({ text }) => text),
    };
  });
  return { total: all.length, sessions: page };
}
