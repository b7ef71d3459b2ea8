import type { sources } from '@/db/schema';
import { messageOf } from '@/lib/errors/errors';
import { stableId } from '@/lib/files/ids';
import { isMissing } from '@/lib/files/text';
import type { Entry, SessionFacts, Sink } from '@/lib/harness/store';
import type { Pantry } from '@/lib/pantry/pantry';
import { textsOf } from './limits';
import { type Job, UNREAD } from './survey';

export type SourceRow = typeof sources.$inferSelect;

/** An entry in the shape of its row. Its texts are not redacted yet. */
export interface Item {
  id: string;
  at: number;
  type: Entry['type'];
  form: 'prompt' | 'feedback' | 'command' | null;
  text: string;
  detail: string | null;
  failed: boolean | null;
  by: 'owner' | 'agent' | 'hook' | null;
  standing: 'copy' | 'recovered' | null;
}

export interface SessionReading {
  facts: SessionFacts;
  items: Item[];
}

/** All that one read of one source gave. */
export interface Reading {
  job: Job;
  before: SourceRow | undefined;
  sessions: Map<string, SessionReading>;
  problems: string[];
  stamp: string;
  cursor: unknown;
}

const LAST_TIME = Date.UTC(9999, 0);
const isTime = (time: number | undefined) => time !== undefined && time >= 0 && time < LAST_TIME;

function itemOf(harness: string, entry: Entry): Item {
  const { text, detail } = textsOf(entry);
  return {
    id: stableId(harness, entry.key),
    at: Math.round(entry.at),
    type: entry.type,
    form: entry.type === 'prompt' ? entry.form : null,
    text,
    detail,
    failed: entry.type === 'command' ? entry.failed : null,
    by: entry.type === 'denial' || entry.type === 'skill' ? entry.by : null,
    standing: entry.standing ?? null,
  };
}

function sinkFor(reading: Reading): Sink {
  const problem = (reason: string) => {
    if (!reading.problems.includes(reason)) reading.problems.push(reason);
  };
  const sessionOf = (id: string) => {
    const session = reading.sessions.get(id) ?? { facts: { id }, items: [] };
    reading.sessions.set(id, session);
    return session;
  };
  return {
    problem,
    session({ id, cwd, worktree, parent, model, scripted, startedAt }) {
      const { facts } = sessionOf(id);
      facts.cwd ||= cwd;
      facts.worktree ??= worktree;
      facts.parent ??= parent;
      facts.model ??= model;
      facts.scripted = scripted ?? facts.scripted;
      if (isTime(startedAt)) facts.startedAt ??= startedAt;
    },
    entry(entry) {
      if (!isTime(entry.at)) problem('a record has no usable time');
      else if (entry.type !== 'prompt' || entry.text.trim() !== '') {
        sessionOf(entry.session).items.push(itemOf(reading.job.root.harness.id, entry));
      }
    },
  };
}

/** Reads what is new in one source. It never throws: a failure is that source's problem. */
export async function readSource(pantry: Pantry, job: Job, before: SourceRow | undefined): Promise<Reading> {
  const cursor = job.fromStart ? null : (before?.cursor ?? null);
  const reading: Reading = { job, before, sessions: new Map(), problems: [], stamp: UNREAD, cursor };
  try {
    reading.cursor = (await job.root.store.read(job.source, cursor, sinkFor(reading), pantry)) ?? null;
    reading.stamp = job.source.stamp;
  } catch (error) {
    if (!isMissing(error)) reading.problems.push(messageOf(error));
  }
  return reading;
}
