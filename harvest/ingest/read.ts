import { messageOf, type Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { isMissing } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactAllThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import type { Entry, SessionFacts, Sink, Source } from '@/lib/harness/store';
import { textsOf } from './limits';

export interface ReadRequest {
  harness: string;
  source: Source;
  cursor: unknown;
}

/** An entry in the shape of its row. */
export interface Item {
  id: string;
  at: number;
  type: Entry['type'];
  form: 'prompt' | 'feedback' | 'command' | null;
  text: string;
  detail: string | null;
  failed: boolean | null;
  by: 'owner' | 'agent' | 'hook' | 'harness' | null;
  provenance: 'copy' | 'recovered' | null;
}

export interface SessionReading {
  facts: SessionFacts;
  items: Item[];
}

/** All that one read of one source gave. */
export interface Reading {
  sessions: Map<string, SessionReading>;
  problems: Omit<Problem, 'path'>[];
  /** False if the read was cut short by a failure. */
  isComplete: boolean;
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
    provenance: entry.provenance ?? null,
  };
}

function sinkFor(harness: string, reading: Reading): Sink {
  const problem: Sink['problem'] = (reason, code) => {
    if (!reading.problems.some((known) => known.reason === reason)) reading.problems.push({ reason, code });
  };
  const sessionOf = (id: string) => {
    const session = reading.sessions.get(id) ?? { facts: { id }, items: [] };
    reading.sessions.set(id, session);
    return session;
  };
  return {
    problem,
    session({ id, cwd, worktree, remote, parent, model, scripted, imported, startedAt }) {
      const { facts } = sessionOf(id);
      facts.cwd ||= cwd;
      facts.worktree ??= worktree;
      facts.remote ??= remote;
      facts.parent ??= parent;
      facts.model ??= model;
      facts.imported ??= imported;
      facts.scripted = scripted ?? facts.scripted;
      if (isTime(startedAt)) facts.startedAt ??= startedAt;
    },
    entry(entry) {
      if (!isTime(entry.at)) problem('a record has no usable time', 'bad-line');
      else if (entry.type !== 'prompt' || entry.text.trim() !== '') {
        sessionOf(entry.session).items.push(itemOf(harness, entry));
      }
    },
  };
}

async function readSource(pantry: Pantry, { harness, source, cursor }: ReadRequest): Promise<Reading> {
  const reading: Reading = { sessions: new Map(), problems: [], isComplete: false, cursor };
  const store = await pantry.harnesses.find(({ id }) => id === harness)?.store();
  try {
    reading.cursor = (await store?.read(source, cursor, sinkFor(harness, reading), pantry)) ?? null;
    reading.isComplete = store !== undefined;
  } catch (error) {
    if (!isMissing(error)) reading.problems.push({ reason: messageOf(error) });
  }
  return reading;
}

async function redactItems(pantry: Pantry, items: readonly Item[]): Promise<void> {
  const detailed = items.filter(({ detail }) => detail !== null);
  const named = items.filter(({ type }) => type !== 'edit');
  const texts = [...named.map(({ text }) => text), ...detailed.map(({ detail }) => detail ?? '')];
  const redacted = await redactAllThoroughly(pantry, texts, 'index');
  for (const [place, item] of named.entries()) item.text = redacted[place] ?? '';
  for (const [place, item] of detailed.entries()) item.detail = redacted[named.length + place] ?? '';
}

/**
 * Reads what is new in each source, redacted. A failure is that source's problem alone.
 * Edited paths are redacted later, once they are relative to their checkout.
 */
export async function readSources(pantry: Pantry, tasks: readonly ReadRequest[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const task of tasks) readings.push(await readSource(pantry, task));
  const items = readings.flatMap(({ sessions }) => [...sessions.values()].flatMap(({ items }) => items));
  await redactItems(pantry, items);
  return readings;
}
