// Before Cursor 3.12, a chat does not name its folder. The editor or its window may list it, or it has a transcript.

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { append } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import { listFolder } from '@/lib/base/files/text';
import { nativePath, windowFolder } from '@/lib/harness/editors';
import { embeddedJson, ifValid } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import { fieldsOf } from '@/lib/harness/payload';
import { withReadOnly } from '@/lib/harness/sqlite';
import { type Composer, windowSchema } from './bubbles';
import { cursorHome } from './home';
import { DATABASE, databaseIn, transcriptFolders } from './layout';
import { folderOfProject } from './slug';

/** A chat that was opened has a view, whose name is a key, or a key in its pane's value. */
const WINDOW_ITEMS = `
  SELECT key, CAST(value AS TEXT) FROM ItemTable WHERE key = 'composer.composerData'
    OR key GLOB 'workbench.panel.composerChatViewPane.*' OR key GLOB 'workbench.panel.aichat.view.*'`;
const VIEW = /^workbench\.panel\.aichat\.view\.([\w-]+)/;
const EDITOR_ITEMS = "SELECT key, CAST(value AS TEXT) FROM ItemTable WHERE key = 'composer.composerHeaders'";
const listSchema = z.catch(
  z.object({
    allComposers: ifValid(z.array(z.object({ composerId: z.string(), workspaceIdentifier: windowSchema }))),
    selectedComposerIds: ifValid(z.array(z.string())),
  }),
  {},
);

function itemsIn(database: string, query: string): [string, unknown][] {
  // One window's damaged data must not cost every chat. Those left with no folder are looked up again.
  const rows = orElse([], () => withReadOnly(database, (db) => db.prepare<[], [string, string]>(query).raw().all()));
  return rows.map(([key, value]) => [key, embeddedJson(value)]);
}

function chatsOfWindow(storage: string): string[] {
  return itemsIn(path.join(storage, DATABASE), WINDOW_ITEMS).flatMap(([key, value]) => {
    const { allComposers = [], selectedComposerIds = [] } = listSchema.parse(value);
    const viewed = [key, ...Object.keys(fieldsOf(value))].flatMap((name) => VIEW.exec(name)?.[1] ?? []);
    return [...allComposers.map(({ composerId }) => composerId), ...selectedComposerIds, ...viewed];
  });
}

export function folderOfWindow(root: string, { id, uri }: Composer['workspaceIdentifier'] = {}): string | undefined {
  const folder = uri?.path ?? uri?.fsPath;
  if (folder) return nativePath(folder);
  return id && orElse(undefined, () => windowFolder(path.join(root, 'workspaceStorage', path.basename(id))));
}

/** Gives the folder of a chat in the editor's `root`. Nothing is read until the first is asked for. */
export function folderFinder(root: string, machine: Machine): (chat: string) => string | undefined {
  let finders: Map<string, (() => string | undefined)[]> | undefined;

  function survey() {
    const found: NonNullable<typeof finders> = new Map();
    for (const [, list] of itemsIn(databaseIn(root), EDITOR_ITEMS))
      for (const { composerId, workspaceIdentifier } of listSchema.parse(list).allComposers ?? [])
        append(found, composerId, () => folderOfWindow(root, workspaceIdentifier));
    const windows = path.join(root, 'workspaceStorage');
    for (const storage of listFolder(windows).map((name) => path.join(windows, name))) {
      if (!fs.existsSync(path.join(storage, 'workspace.json'))) continue;
      for (const chat of chatsOfWindow(storage)) append(found, chat, () => windowFolder(storage));
    }
    for (const folder of transcriptFolders(cursorHome(machine)))
      for (const name of listFolder(folder))
        append(found, path.parse(name).name, () => folderOfProject(path.dirname(folder)));
    return found;
  }

  return (chat) => {
    finders ??= survey();
    return finders.get(chat)?.reduce<string | undefined>((folder, find) => folder || find(), undefined);
  };
}
