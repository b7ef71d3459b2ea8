import fs from 'node:fs';
import path from 'node:path';
import { isRecord } from '@/lib/base/files/schema';
import { readText } from '@/lib/base/files/text';
import { findFiles } from '@/lib/harness/discover';
import { NO_HEADER, readTranscript } from '@/lib/harness/lines';
import type { Sink, Source, Store } from '@/lib/harness/store';
import { type Chat, ChatReader, chatSchema, newChat } from './chat';
import { geminiCliHome, sandboxedHome } from './home';
import { markerOf } from './project';
import { headerSchema } from './records';
import { writeChat } from './write-chat';

const CHAT_FILE = /\.jsonl?$/;
/** Beside `chats`, a project's folder has checkpoints, logs and tool output. */
const IN_CHATS = /[\\/]chats[\\/]([^\\/]+[\\/])?[^\\/]+$/;

function parseOldChat(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) && headerSchema.safeParse(value).success ? value : null;
  } catch {
    return null; // The parser's message would quote the transcript.
  }
}

/** The old format is one object, written anew on every change. */
function readOldChat(file: string, sink: Sink): Chat {
  const chat = newChat();
  const record = parseOldChat(readText(file) ?? '');
  if (record) new ChatReader(chat, file, sink).record(record);
  return chat;
}

/** In a synced store a chat may arrive before the file that names its project, and is then read again. */
function stamped(chat: Source): Source {
  return fs.existsSync(markerOf(chat.path)) ? chat : { ...chat, stamp: `${chat.stamp}:unmarked` };
}

export const store: Store = {
  version: 4,
  roots: (machine) => [geminiCliHome(machine), ...[sandboxedHome(machine)].filter(fs.existsSync)],
  watched: (root) => [{ folder: path.join(root, 'tmp'), depth: 3 }],

  discover(root) {
    const top = path.join(root, 'tmp');
    const { sources, problems } = findFiles(top, { depth: 3, matches: (name) => CHAT_FILE.test(name) });
    const chats = sources.filter((source) => IN_CHATS.test(path.relative(top, source.path)));
    // Resuming an old chat converts it to a log, and leaves the original behind.
    const paths = new Set(chats.map((source) => source.path));
    return { sources: chats.filter((source) => !paths.has(`${source.path}l`)).map(stamped), problems };
  },

  read(source, cursor, sink) {
    const next = source.path.endsWith('.json')
      ? { state: readOldChat(source.path, sink) }
      : readTranscript(source, cursor, sink, {
          state: chatSchema,
          start: newChat,
          handler: (chat) => new ChatReader(chat, source.path, sink),
        });
    if (next.state.id === '' && source.bytes > 0) sink.problem(NO_HEADER);
    // Starting over looks for the project again.
    return next.state.cwd === undefined ? null : next;
  },

  write: async (root, session) => writeChat(root, session),
};
