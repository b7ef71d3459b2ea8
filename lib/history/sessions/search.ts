import { desc, inArray } from 'drizzle-orm';
import { prepared } from '@/db/prepared';
import { prompts } from '@/db/schema';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { sessionKey } from './key';
import { searchTerms } from './search-terms';
import { type Paging, type SessionFilter, visibleSessions } from './visible';

const EXCERPT_CHARS = 240;
const LEAD_CHARS = 60;
/** No index of words finds a part of one, so each prompt is read. */
const ALL_PROMPTS = 'select seq, at, harness, session, text from prompts';

type Scanned = Pick<typeof prompts.$inferSelect, 'seq' | 'at' | 'harness' | 'session' | 'text'>;

export interface PromptHit {
  id: string;
  harness: string;
  session: string;
  project: string | null;
  at: string;
  /** The part of the prompt around the first term. */
  excerpt: string;
}

function excerptOf(typed: string, [term]: RegExp[]): string {
  const decomposed = typed.normalize('NFD');
  const found = decomposed.slice(0, term?.exec(decomposed)?.index).normalize().length;
  const text = typed.normalize();
  const start = text.length <= EXCERPT_CHARS ? 0 : Math.max(0, found - LEAD_CHARS);
  const end = start + EXCERPT_CHARS;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).trim()}${end < text.length ? '…' : ''}`;
}

/** A page of the prompts that hold every word and quoted phrase of `query`, newest first. */
export function searchPrompts(
  pantry: Pantry,
  query: string,
  { limit = 50, offset = 0, ...filter }: SessionFilter & Paging = {},
): { total: number; hits: PromptHit[] } {
  const terms = searchTerms(query);
  if (terms.length === 0) return { total: 0, hits: [] };
  const db = openIndex(pantry);
  const projects = new Map(
    visibleSessions(pantry, filter).map(({ harness, id, project }) => [sessionKey(harness, id), project]),
  );
  const matches: Pick<Scanned, 'seq' | 'at'>[] = [];
  for (const { seq, at, harness, session, text } of prepared<Scanned>(db, ALL_PROMPTS).iterate()) {
    const decomposed = text.normalize('NFD');
    if (terms.every((term) => term.test(decomposed)) && projects.has(sessionKey(harness, session)))
      matches.push({ seq, at });
  }
  matches.sort((a, b) => b.at - a.at || b.seq - a.seq);
  const page = matches.slice(offset, offset + limit).map(({ seq }) => seq);
  const hits = db
    .select()
    .from(prompts)
    .where(inArray(prompts.seq, page))
    .orderBy(desc(prompts.at), desc(prompts.seq))
    .all()
    .map(({ id, harness, session, at, text }) => ({
      id,
      harness,
      session,
      project: projects.get(sessionKey(harness, session)) ?? null,
      at: iso(at),
      excerpt: excerptOf(text, terms),
    }));
  return { total: matches.length, hits };
}
