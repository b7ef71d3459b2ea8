// Before 1.2 each session, message and part was a JSON file under `storage`.
import path from 'node:path';
import * as z from 'zod/mini';
import { listFolder, readText, stampOf, statIfExists } from '@/lib/base/files/text';
import { findFiles } from '@/lib/harness/discover';
import { embeddedJson, ifValid } from '@/lib/harness/happenings';
import type { Sink } from '@/lib/harness/store';
import type { Template } from '@/lib/harness/templates';
import { parseMessage } from './records';
import { reportSession } from './session';

/** Ids become paths here, so they may be nothing but a name. */
const recordSchema = z.object({ id: z.string().check(z.regex(/^[\w-]+$/)), time: z.object({ created: z.number() }) });
const sessionSchema = z.extend(recordSchema, {
  parentID: ifValid(z.string()),
  directory: ifValid(z.string()),
  permission: z.optional(z.unknown()),
});

const isJson = (name: string) => name.endsWith('.json');
const readRecord = (file: string): unknown => JSON.parse(readText(file) ?? '');

function filesIn(folder: string): string[] {
  return listFolder(folder)
    .filter(isJson)
    .map((name) => path.join(folder, name));
}

/** Each session's own file stands for it, and its stamp also changes when a message is added. */
export function findSessionFiles(root: string) {
  const storage = path.join(root, 'storage');
  const { sources, problems } = findFiles(path.join(storage, 'session'), { depth: 1, matches: isJson });
  const folders = new Set(listFolder(path.join(storage, 'message')));
  const stamped = sources.map((source) => {
    const id = path.basename(source.path, '.json');
    const stats = folders.has(id) ? statIfExists(path.join(storage, 'message', id)) : null;
    return { ...source, stamp: stats ? `${source.stamp}:${stampOf(stats)}` : source.stamp };
  });
  return { sources: stamped, problems };
}

export function readSessionFile(file: string, sink: Sink, commandsIn: (cwd?: string) => Template[]): void {
  const session = sessionSchema.safeParse(embeddedJson(readText(file))).data;
  if (!session) {
    sink.problem('cut short or not a session, so nothing in it was read');
    return;
  }
  const { id, parentID: parent, directory: cwd, time, permission } = session;
  const storage = path.resolve(file, '../../..');
  const messages = filesIn(path.join(storage, 'message', id)).map((messageFile) => () => {
    const data = readRecord(messageFile);
    const message = recordSchema.parse(data);
    const parts = filesIn(path.join(storage, 'part', message.id)).map(readRecord);
    return parseMessage(message.id, message.time.created, data, parts);
  });
  reportSession({ id, parent, cwd, createdAt: time.created, permission }, messages, commandsIn(cwd), sink);
}
