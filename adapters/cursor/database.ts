// The editor's database also holds the login. Only the chats' own keys and the list of them are ever read.
import path from 'node:path';
import * as z from 'zod/mini';
import { statIfExists } from '@/lib/base/files/text';
import { counted } from '@/lib/base/wording/counts';
import { pathOfUri } from '@/lib/harness/editors';
import { embeddedJson } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import { MAX_LINE_BYTES } from '@/lib/harness/line-splitter';
import { hasStrandedLog, withReadOnly } from '@/lib/harness/sqlite';
import { FORMAT_SAMPLE, type Sink } from '@/lib/harness/store';
import { type Bubble, bubbleSchema, type Composer, composerSchema, FROM_USER, fromBubble } from './bubbles';
import { filesOf, reporterFor } from './chat';
import { folderFinder, folderOfWindow } from './folders';
import { cursorHome } from './home';
import { folderOfProject } from './slug';

/** The file runs to gigabytes. Ranges of keys use its index (`;` follows `:`), and measuring a value does not load it. */
const BUBBLES_OF_CHAT = "bubble.key > 'bubbleId:' || id || ':' AND bubble.key < 'bubbleId:' || id || ';'";
const CHATS = `
  SELECT id, size || ':' || (
    SELECT count(*) || ':' || total(octet_length(bubble.value)) FROM cursorDiskKV bubble WHERE ${BUBBLES_OF_CHAT}
  ) FROM (
    SELECT substr(key, length('composerData:') + 1) AS id, octet_length(value) AS size, rowid AS age FROM cursorDiskKV
    WHERE key > 'composerData:' AND key < 'composerData;' AND value IS NOT NULL
  ) ORDER BY age`;
const ANY_BUBBLE = `SELECT 1 FROM (SELECT ? AS id), cursorDiskKV bubble WHERE ${BUBBLES_OF_CHAT} LIMIT 1`;
const VALUE = `
  SELECT CASE WHEN octet_length(value) <= ${MAX_LINE_BYTES} THEN CAST(value AS TEXT) ELSE '' END
  FROM cursorDiskKV WHERE key = ? AND value IS NOT NULL`;

const STRANDED_LOG =
  'its newest rows were not read, since its -wal file has no -shm file; copy that too, or open it once in Cursor';
/** A chat's first message may be a moment older than the chat. One that is older still came with "Duplicate chat". */
const CREATION_SLACK_MS = 5000;
/** Plans, skills and the like, which lie outside the project. */
const OWN_FILE = /[\\/]\.(cursor|agents|claude|codex)[\\/]/;

/** `stamp` is null for a chat that needs a second look, and `hasPrompts` for one in which none is expected. */
const bookmarkSchema = z.object({
  stamp: z.nullable(z.string()),
  hasPrompts: z.nullable(z.boolean()),
  lacksFolder: z.boolean(),
});
const cursorSchema = z.catch(z.record(z.string(), bookmarkSchema), {});

interface Chat {
  composer: Composer;
  bubbles: Bubble[];
  lost: number;
}

export function holdsChat(file: string, id: string): boolean {
  try {
    return (
      Boolean(statIfExists(file)?.size) && withReadOnly(file, (db) => db.prepare(ANY_BUBBLE).get(id) !== undefined)
    );
  } catch {
    return false; // The database is a source of its own, and its fault is reported there.
  }
}

function loadChat(id: string, valueAt: (key: string) => unknown): Chat {
  const composer = composerSchema.safeParse(embeddedJson(valueAt(`composerData:${id}`))).data ?? {};
  const { fullConversationHeadersOnly: headers, conversation } = composer;
  // Cursor clears out the bubbles of old chats, and leaves their headers.
  const stored = headers?.length
    ? headers.flatMap(({ bubbleId }) => valueAt(`bubbleId:${id}:${bubbleId}`) ?? [])
    : (conversation ?? []);
  const bubbles = stored.flatMap((value) => bubbleSchema.safeParse(embeddedJson(value)).data ?? []);
  return { composer, bubbles, lost: headers || conversation ? stored.length - bubbles.length : 1 };
}

function namedFolder(root: string, { composer, bubbles }: Chat): string | undefined {
  const [uri = ''] = bubbles.flatMap(({ workspaceUris = [] }) => workspaceUris);
  return folderOfWindow(root, composer.workspaceIdentifier) || pathOfUri(uri);
}

function folderBySlug({ bubbles }: Chat, machine: Machine): string | undefined {
  const [project] = bubbles.flatMap(({ workspaceProjectDir }) => workspaceProjectDir || []);
  return project && folderOfProject(path.join(cursorHome(machine), 'projects', path.win32.basename(project)));
}

/** The last resort. Any folder inside a repository leads to its project, and to the owner's marks on it. */
function folderWorkedIn({ bubbles }: Chat): string | undefined {
  const file = bubbles
    .flatMap(({ toolFormerData: tool }) =>
      tool ? [tool.params, tool.rawArgs].flatMap((input) => filesOf({ name: tool.name, input })) : [],
    )
    .find((one) => path.win32.isAbsolute(one) && !OWN_FILE.test(one));
  return file && path.win32.dirname(file);
}

function reportChat(id: string, { composer, bubbles }: Chat, cwd: string | undefined, sink: Sink): void {
  const { createdAt = bubbles[0]?.createdAt, modelConfig, subagentInfo } = composer;
  const parent = subagentInfo?.parentComposerId;
  sink.session({ id, cwd, parent, model: modelConfig?.modelName, startedAt: createdAt });
  const report = reporterFor(id, sink);
  let at = (createdAt ?? Number.NaN) - 1;
  for (const bubble of bubbles) {
    if (createdAt && bubble.createdAt && bubble.createdAt < createdAt - CREATION_SLACK_MS) continue;
    // Where an older bubble has no time, a millisecond keeps it in order.
    at = bubble.createdAt ?? Math.max(at + 1, bubble.timingInfo?.clientRpcSendTime ?? 0);
    // A child's task reads like a prompt, but the parent's model wrote it.
    if (parent === undefined || bubble.type !== FROM_USER) report(at, fromBubble(bubble, cwd));
  }
}

/** Reads the chats that changed. The cursor has a bookmark for each chat. */
export function readDatabase(file: string, cursor: unknown, sink: Sink, machine: Machine) {
  const before = new Map(Object.entries(cursorSchema.parse(cursor)));
  const after: typeof before = new Map();
  const root = path.resolve(file, '..', '..');
  const folderOf = folderFinder(root, machine);
  const placeOf = (id: string, chat: Chat) =>
    namedFolder(root, chat) ?? folderOf(id) ?? folderBySlug(chat, machine) ?? folderWorkedIn(chat);
  if (hasStrandedLog(file)) sink.problem(STRANDED_LOG);

  withReadOnly(file, (db) => {
    const values = db.prepare(VALUE).pluck();
    const load = (id: string) => loadChat(id, (key) => values.get(key));
    for (const [id, stamp] of db.prepare<[], [string, string]>(CHATS).raw().all()) {
      const known = before.get(id);
      if (known?.stamp === stamp && !(known.lacksFolder && folderOf(id))) {
        after.set(id, known);
        continue;
      }
      const chat = load(id);
      const { composer, bubbles, lost } = chat;
      const isUsed = bubbles.length > 0 && !composer.isBestOfNSubcomposer;
      const parent = composer.subagentInfo?.parentComposerId;
      const cwd = isUsed ? (placeOf(id, chat) ?? (parent && placeOf(parent, load(parent)))) : undefined;
      if (isUsed) reportChat(id, chat, cwd, sink);
      if (lost > 0) sink.problem(`chat ${id}: ${counted(lost, 'record')} could not be read`);
      const hasPrompts = isUsed ? bubbles.some(({ type, text }) => type === FROM_USER && Boolean(text)) : null;
      after.set(id, { stamp: lost > 0 ? null : stamp, hasPrompts, lacksFolder: isUsed && cwd === undefined });
    }
  });
  const newest = [...after.values()].flatMap(({ hasPrompts }) => hasPrompts ?? []).slice(-FORMAT_SAMPLE);
  if (newest.length > 0 && !newest.includes(true))
    sink.problem('its newest chats parse but hold no prompts; this is likely a format change');
  return Object.fromEntries(after);
}
