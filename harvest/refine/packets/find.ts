import path from 'node:path';
import { prepared } from '@/db/prepared';
import { groupBy } from '@/lib/base/collections';
import { utcDate } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { sessionKey } from '@/lib/history/sessions/key';
import { momentKey } from '../results';
import { type Known, listKnown, type Saying } from './known';
import { type Material, originsOf, ownWords, redacted, shortened } from './material';
import { composePrompt, type FindPacket } from './packet';

const PROMPT_LENGTH = 480;
const QUOTE_LENGTH = 160;
/** Quotes from outside the packet: enough to vet a group, or to recognise a pattern. */
const OTHER_QUOTES = { groups: 12, known: 3, rejected: 3 };
const ID_PREFIX = { groups: 'g', known: 'k', rejected: 'r' };

const UNREAD = `
  select at, form, text from prompts
  where session = :id and harness = :harness and at > :after and at <= :until and form != 'command' order by at, seq`;

interface Typed extends Omit<Saying, 'quote'> {
  form: string;
  text: string;
}

/** What no answer has covered yet: the newest session first, and each from its start. */
function* unreadPrompts({ pantry, sessions, results, until }: Material): Generator<Typed> {
  const query = prepared<Pick<Typed, 'at' | 'form' | 'text'>>(openIndex(pantry), UNREAD);
  for (const { id, harness, parent, scripted } of sessions.values()) {
    if (parent !== null || scripted) continue;
    const after = results.readUntil.get(sessionKey(harness, id)) ?? -1;
    for (const row of query.all({ id, harness, after, until })) {
      const text = ownWords(row.text);
      if (/\p{L}/u.test(text)) yield { ...row, harness, session: id, text };
    }
  }
}

/** The unread prompts, in batches of about so many bytes. */
export function* batchesOf(material: Material, bytes: number): Generator<Typed[]> {
  let batch: Typed[] = [];
  let size = 0;
  for (const typed of unreadPrompts(material)) {
    // How far a session was read is kept as a time, so prompts of one moment stay together.
    if (size >= bytes && batch.at(-1)?.at !== typed.at) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(typed);
    size += Buffer.byteLength(typed.text.slice(0, PROMPT_LENGTH)) + 'p100: \n'.length;
  }
  if (batch.length > 0) yield batch;
}

export async function findPacket(material: Material, batch: Typed[]): Promise<FindPacket> {
  const { pantry, sessions } = material;
  const inBatch = new Set(batch.map(momentKey));
  const shownOf = ({ section, sayings }: Known) => [
    ...sayings.filter((one) => !inBatch.has(momentKey(one))).slice(-OTHER_QUOTES[section]),
    ...sayings.filter((one) => inBatch.has(momentKey(one))),
  ];
  const listed = listKnown(material);
  const known = listed.map((one) => ({ ...one, sayings: shownOf(one) }));
  const bySession = [...groupBy(batch, ({ session }) => session)];
  const clean = await redacted(pantry, {
    texts: bySession.map(([, typed]) => typed.map(({ text }) => text)),
    places: bySession.map(([session]) => path.basename(sessions.get(session)?.project ?? 'no project')),
    known: known.map(({ title, note, sayings }) => ({ title, note, quotes: sayings.map(({ quote }) => quote) })),
  });

  const prompts: FindPacket['prompts'] = {};
  const idAt = new Map<string, string>();
  let count = 0;
  const add = ({ harness, session, at }: Omit<Saying, 'quote'>, text: string) => {
    const id = `p${++count}`;
    prompts[id] = { harness, session, at, text };
    return id;
  };
  const sections: Record<string, string[]> = {};
  sections.prompts = bySession.flatMap(([, typed], place) => [
    `== session ${place + 1}, ${utcDate(typed[0]?.at ?? 0)}, ${shortened(clean.places[place] ?? '', 60)}`,
    ...typed.map((one, at) => {
      const text = shortened(clean.texts[place]?.[at] ?? '', PROMPT_LENGTH);
      const id = add(one, text);
      idAt.set(momentKey(one), id);
      return `${id}${one.form === 'feedback' ? ' (refusing a tool call)' : ''}: ${text}`;
    }),
  ]);

  const ids: FindPacket['known'] = {};
  known.forEach(({ id, section, kind, sayings }, place) => {
    const { title = '', note = '', quotes = [] } = clean.known[place] ?? {};
    const shortId = `${ID_PREFIX[section]}${place + 1}`;
    ids[shortId] = id;
    const lines = sayings.map((saying, at) => {
      const quote = shortened(quotes[at] ?? '', QUOTE_LENGTH);
      return `  ${idAt.get(momentKey(saying)) ?? add(saying, quote)}: ${quote}`;
    });
    const heading = `${shortId} ${kind}: ${shortened(title, QUOTE_LENGTH)} (${shortened(note, QUOTE_LENGTH)})`;
    sections[section] = [...(sections[section] ?? []), heading, ...lines];
  });

  const read = bySession
    .flatMap(([, typed]) => typed.slice(-1))
    .map(({ harness, session, at }) => ({ harness, session, at }));
  const used = [...batch, ...listed.flatMap(({ sayings }) => sayings)].map(({ session }) => session);
  return {
    step: 'find',
    ...composePrompt(pantry, 'find', sections),
    ...originsOf(material, used),
    prompts,
    known: ids,
    read,
  };
}
