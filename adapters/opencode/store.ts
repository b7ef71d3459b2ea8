import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { findFiles } from '@/lib/harness/discover';
import { asDatabase } from '@/lib/harness/sqlite';
import type { Store } from '@/lib/harness/store';
import { commandFinder } from './commands';
import { readDatabase } from './database';
import { findSessionFiles, readSessionFile } from './json-files';
import { writeDatabase } from './write-database';

/** Release channels other than the stable one have a database each. */
const DATABASE = /^opencode(-.+)?\.db$/;

/** A root is OpenCode's data folder, or a database itself. */
function isDatabase(root: string): boolean {
  return fs.existsSync(root) ? fs.statSync(root).isFile() : root.endsWith('.db');
}

function findSources(root: string): ReturnType<Store['discover']> {
  if (isDatabase(root)) {
    const found = findFiles(path.dirname(root), { depth: 0, matches: (name) => name === path.basename(root) });
    return { ...found, sources: found.sources.map(asDatabase) };
  }
  const databases = findFiles(root, { depth: 0, matches: (name) => DATABASE.test(name) });
  const files = findSessionFiles(root);
  return {
    sources: [...databases.sources.map(asDatabase), ...files.sources],
    problems: [...databases.problems, ...files.problems],
  };
}

export const store: Store = {
  version: 4,

  roots({ env, userHome }) {
    const folder = path.join(env.XDG_DATA_HOME || path.join(userHome, '.local', 'share'), 'opencode');
    return [env.OPENCODE_DB && env.OPENCODE_DB !== ':memory:' ? path.resolve(folder, env.OPENCODE_DB) : folder];
  },

  watched: (root) => [{ folder: isDatabase(root) ? path.dirname(root) : root, depth: 0 }],

  discover(root) {
    try {
      return findSources(root);
    } catch (error) {
      return { sources: [], problems: [{ path: root, reason: messageOf(error) }] };
    }
  },

  read(source, cursor, sink, machine) {
    if (source.bytes === 0) return null;
    if (!source.path.endsWith('.json')) return readDatabase(source.path, cursor, sink, commandFinder(machine));
    readSessionFile(source.path, sink, commandFinder(machine));
    return null;
  },

  write: async (root, session) => writeDatabase(isDatabase(root) ? root : path.join(root, 'opencode.db'), session),
};
