// Before Cursor 3.12, a chat does not name its folder. Its window's own database may list it, or it has a transcript.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { listFolder } from '@/lib/base/files/text';
import { windowFolder } from '@/lib/harness/editors';
import { embeddedJson, ifValid } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import { withReadOnly } from '@/lib/harness/sqlite';
import { cursorHome } from './home';
import { DATABASE, transcriptFolders } from './layout';
import { folderOfProject } from './slug';

const LISTED_CHATS = "SELECT CAST(value AS TEXT) FROM ItemTable WHERE key = 'composer.composerData'";
const listSchema = z.object({
  allComposers: ifValid(z.array(z.object({ composerId: z.string() }))),
  selectedComposerIds: ifValid(z.array(z.string())),
});

function chatsOfWindow(storage: string): string[] {
  try {
    const list = withReadOnly(path.join(storage, DATABASE), (db) => db.prepare(LISTED_CHATS).pluck().get());
    const { allComposers = [], selectedComposerIds = [] } = listSchema.parse(embeddedJson(list));
    return [...allComposers.map(({ composerId }) => composerId), ...selectedComposerIds];
  } catch {
    return []; // One window's damaged data must not cost every chat. Those left with no folder are looked up again.
  }
}

/** Gives the folder of a chat in the editor's `root`. Nothing is read until the first is asked for. */
export function folderFinder(root: string, machine: Machine): (chat: string) => string | undefined {
  let finders: Map<string, () => string | undefined> | undefined;

  function survey() {
    const found = new Map<string, () => string | undefined>();
    for (const folder of transcriptFolders(cursorHome(machine)))
      for (const name of listFolder(folder))
        found.set(path.parse(name).name, () => folderOfProject(path.dirname(folder)));
    const windows = path.join(root, 'workspaceStorage');
    for (const storage of listFolder(windows).map((name) => path.join(windows, name))) {
      if (!fs.existsSync(path.join(storage, 'workspace.json'))) continue;
      for (const chat of chatsOfWindow(storage)) found.set(chat, () => windowFolder(storage));
    }
    return found;
  }

  return (chat) => {
    finders ??= survey();
    return finders.get(chat)?.();
  };
}
