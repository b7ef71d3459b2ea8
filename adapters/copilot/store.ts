// A root is the CLI's folder or an editor's. The editor also copies each chat to `GitHub.copilot-chat/transcripts`,
// which is left alone.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder } from '@/lib/base/files/text';
import { findFiles } from '@/lib/harness/discover';
import { editorFolder } from '@/lib/harness/editors';
import { NO_HEADER, readTranscript } from '@/lib/harness/lines';
import type { Store } from '@/lib/harness/store';
import { readChat } from './chat';
import { EventReader, type Session, sessionSchema } from './events';
import { copilotHome } from './home';
import { writeEvents } from './write-events';

/** Listed only where they are installed, since every root gets a line in the settings. */
const RARER_EDITORS = ['Code - Insiders', 'VSCodium'];
const CLI_SESSIONS = 'session-state';
const CHATS = 'chatSessions';
const FOLDERLESS_CHATS = 'emptyWindowChatSessions';

const isChat = (file: string) => [CHATS, FOLDERLESS_CHATS].includes(path.basename(path.dirname(file)));

function findEvents(root: string) {
  const top = path.join(root, CLI_SESSIONS);
  const { sources, problems } = findFiles(top, { depth: 1, matches: (name) => name.endsWith('.jsonl') });
  // Older sessions are single files at the top.
  const logs = sources.filter((log) => path.basename(log.path) === 'events.jsonl' || path.dirname(log.path) === top);
  return { sources: logs, problems };
}

/** Named one by one, since other extensions keep a great many files beside them. */
function chatFolders(root: string): string[] {
  const windows = path.join(root, 'workspaceStorage');
  const folders = listFolder(windows).map((window) => path.join(windows, window, CHATS));
  return [...folders, path.join(root, 'globalStorage', FOLDERLESS_CHATS)].filter((folder) => fs.existsSync(folder));
}

function findChats(folder: string) {
  const { sources, problems } = findFiles(folder, { depth: 0, matches: (name) => /\.jsonl?$/.test(name) });
  // Opening a chat of the old format converts it to a log, and may leave the original behind.
  const paths = new Set(sources.map((chat) => chat.path));
  const chats = sources.filter((chat) => !paths.has(`${chat.path}l`));
  // Every window saves a chat, whether or not anything was said in it.
  return { sources: chats.map((chat) => ({ ...chat, mayLackPrompts: true })), problems };
}

export const store: Store = {
  version: 2,
  roots: (machine) => [
    copilotHome(machine),
    editorFolder(machine, 'Code'),
    ...RARER_EDITORS.map((name) => editorFolder(machine, name)).filter((root) => fs.existsSync(root)),
  ],
  watched: (root) => [
    { folder: path.join(root, CLI_SESSIONS), depth: 1 },
    ...chatFolders(root).map((folder) => ({ folder, depth: 0 })),
  ],

  discover(root) {
    const found = [findEvents(root), ...chatFolders(root).map(findChats)];
    return { sources: found.flatMap(({ sources }) => sources), problems: found.flatMap(({ problems }) => problems) };
  },

  read(source, cursor, sink) {
    if (source.bytes === 0) return null;
    if (isChat(source.path)) return readChat(source.path, sink);
    let reader: EventReader | undefined;
    const next = readTranscript(source, cursor, sink, {
      state: sessionSchema,
      start: (): Session => ({}),
      handler(session) {
        reader = new EventReader(session, sink);
        return reader;
      },
    });
    if (next.state.id === undefined) sink.problem(NO_HEADER);
    return reader?.awaitsResult ? cursor : next;
  },

  write: async (root, session) => writeEvents(path.join(root, CLI_SESSIONS), session),
};
