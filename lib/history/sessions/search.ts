import { and, desc, inArray, sql } from 'drizzle-orm';
import { prompts } from '@/db/schema';
import { updateSearchIndex } from '@/db/search-index';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { sessionKey } from './key';
import { type Paging, type SessionFilter, visibleSessions } from './visible';

const MAX_TERMS = 12;
const EXCERPT_CHARS = 240;
const LEAD_CHARS = 60;
/** Scripts that the index cuts into words as a reader would. Any other term is looked for as a substring. */
const INDEXED_WORD = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]+$/u;

export interface PromptHit {
  id: string;
  harness: string;
  session: string;
  project: string | null;
  at: string;
  /** The part of the prompt around the first term. */
  excerpt: string;
}

function conditionFor(term: string, lastIndexed: number) {
  const hasSubstring = sql`instr(lower(${prompts.text}), lower(${term})) > 0`;
  if (!INDEXED_WORD.test(term)) return hasSubstring;
  const indexed = sql`SELECT rowid FROM prompt_words WHERE prompt_words MATCH ${`"${term}"*`}`;
  const unindexed = sql`SELECT seq FROM ${prompts} WHERE seq > ${lastIndexed} AND ${hasSubstring}`;
  return sql`${prompts.seq} IN (${indexed} UNION ALL ${unindexed})`;
}

function excerptOf(text: string, [term = '']: string[]): string {
  const found = text.toLowerCase().indexOf(term.toLowerCase());
  const start = text.length <= EXCERPT_CHARS ? 0 : Math.max(0, found - LEAD_CHARS);
  const end = start + EXCERPT_CHARS;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).trim()}${end < text.length ? '…' : ''}`;
}

/** A page of the prompts that hold every term of `query`, newest first. No character of a query is syntax. */
export function searchPrompts(
  pantry: Pantry,
  query: string,
  { limit = 50, offset = 0, ...filter }: SessionFilter & Paging = {},
): { total: number; hits: PromptHit[] } {
  const terms = query
    .normalize('NFC')
    .split(/[\s\0]+/)
    .filter(Boolean)
    .slice(0, MAX_TERMS);
  if (terms.length === 0) return { total: 0, hits: [] };
  const db = openIndex(pantry);
  const lastIndexed = updateSearchIndex(db);
  const projects = new Map(
    visibleSessions(pantry, filter).map(({ harness, id, project }) => [sessionKey(harness, id), project]),
  );
  const visible = sql`SELECT value FROM json_each(${JSON.stringify([...projects.keys()])})`;
  // As `sessionKey` makes it.
  const isVisible = sql`${prompts.harness} || '/' || ${prompts.session} IN (${visible})`;
  // A common word is in tens of thousands of prompts, so only their numbers are fetched.
  const matches = db
    .select({ seq: prompts.seq })
    .from(prompts)
    .where(and(...terms.map((term) => conditionFor(term, lastIndexed)), isVisible))
    .orderBy(desc(prompts.at), desc(prompts.seq))
    .values();
  const page = matches.slice(offset, offset + limit).map(([seq]) => Number(seq));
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

/** Spares the next search the work. */
export function prepareSearch(pantry: Pantry): void {
  updateSearchIndex(openIndex(pantry));
}
