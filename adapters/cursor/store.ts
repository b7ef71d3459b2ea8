import fs from 'node:fs';
import path from 'node:path';
import { findFiles } from '@/lib/harness/discover';
import { asDatabase } from '@/lib/harness/sqlite';
import type { Store } from '@/lib/harness/store';
import { holdsChat, readDatabase } from './database';
import { cursorHome } from './home';
import { DATABASE, databaseIn, editorRoot, placeOf, transcriptFolders } from './layout';
import { readTranscriptFile } from './transcript';
import { writeDatabase } from './write-database';

function findTranscripts(folder: string) {
  const { sources, problems } = findFiles(folder, { depth: 2, matches: (name) => /\.(jsonl|txt)$/.test(name) });
  // A chat that was carried on in the newer format is there twice.
  const names = new Set(sources.map((source) => path.basename(source.path)));
  const newest = sources.filter((source) => !names.has(path.basename(source.path).replace(/\.txt$|$/, '.jsonl')));
  // One that the database covers gives nothing. The reader itself reports a change of format.
  return { sources: newest.map((source) => ({ ...source, mayLackPrompts: true })), problems };
}

export const store: Store = {
  version: 3,
  roots: (machine) => [editorRoot(machine), cursorHome(machine)],
  watched: (root) => [
    { folder: path.dirname(databaseIn(root)), depth: 0 },
    ...transcriptFolders(root).flatMap((folder) => (fs.existsSync(folder) ? [{ folder, depth: 2 }] : [])),
  ],

  discover(root) {
    const database = findFiles(path.dirname(databaseIn(root)), { depth: 0, matches: (name) => name === DATABASE });
    const found = [
      { ...database, sources: database.sources.map(asDatabase) },
      ...transcriptFolders(root).map(findTranscripts),
    ];
    return { sources: found.flatMap(({ sources }) => sources), problems: found.flatMap(({ problems }) => problems) };
  },

  read(source, cursor, sink, machine) {
    if (source.bytes === 0) return null;
    if (path.basename(source.path) === DATABASE) return readDatabase(source.path, cursor, sink, machine);
    const { id } = placeOf(source.path);
    // The database has more of a chat: times, results, and which messages Cursor wrote itself.
    if (!holdsChat(databaseIn(editorRoot(machine)), id)) readTranscriptFile(source.path, sink);
    return null;
  },

  write: async (root, session) => writeDatabase(databaseIn(root), session),
};
