// VS Code saves a chat as a log of changes to one object, and earlier saved the object itself.
import * as z from 'zod/mini';
import { readText } from '@/lib/base/files/text';
import { readTranscript } from '@/lib/harness/lines';
import type { Sink } from '@/lib/harness/store';

const KINDS = { whole: 0, set: 1, push: 2, delete: 3 };

const changeSchema = z.object({
  kind: z.number(),
  k: z.optional(z.array(z.union([z.string(), z.number()]))),
  v: z.optional(z.unknown()),
  /** For a push: the length that the list is first cut to. */
  i: z.optional(z.number()),
});

/** A path comes from the file, so it may lead only through the chat's own keys. */
function childOf(holder: unknown, key: string | number): unknown {
  return typeof holder === 'object' && holder && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
}

function apply(chat: unknown, { kind, k: keys = [], v: value, i: length }: z.infer<typeof changeSchema>): void {
  const holder = keys.slice(0, -1).reduce(childOf, chat);
  const key = keys.at(-1);
  if (typeof holder !== 'object' || !holder || key === undefined || key === '__proto__') return;
  if (kind === KINDS.set) Reflect.set(holder, key, value);
  if (kind === KINDS.delete) Reflect.deleteProperty(holder, key);
  if (kind === KINDS.push) {
    const list = childOf(holder, key);
    Reflect.set(holder, key, (Array.isArray(list) ? list.slice(0, length) : []).concat(value ?? []));
  }
}

function replay(file: string, sink: Sink): unknown {
  let chat: unknown;
  const record = (row: unknown) => {
    const change = changeSchema.parse(row);
    if (change.kind === KINDS.whole) chat = change.v;
    else apply(chat, change);
  };
  readTranscript({ path: file }, null, sink, { state: z.null(), start: () => null, handler: () => ({ record }) });
  return chat;
}

/** The chat as it now stands, unchecked. `undefined` if the file does not hold one. */
export function loadChat(file: string, sink: Sink): unknown {
  if (file.endsWith('.jsonl')) return replay(file, sink);
  const text = readText(file) ?? '';
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // The parser's message would quote the chat.
  }
}
