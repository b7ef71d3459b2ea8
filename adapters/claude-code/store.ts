import path from 'node:path';
import { findFiles } from '@/lib/harness/discover';
import type { Store } from '@/lib/harness/store';
import { readHistory } from './history';
import { claudeCodeHome } from './home';
import { HISTORY_FILE, PROJECTS_FOLDER } from './layout';
import { readSession } from './transcript';
import { isEchoed } from './typed';
import { writeSession } from './write';

export const store: Store = {
  version: 3,
  roots: (machine) => [claudeCodeHome(machine)],
  // A subagent's file lies deeper, but its parent's changes whenever it ends.
  watched: (root) => [{ folder: path.join(root, PROJECTS_FOLDER), depth: 1 }],

  discover(root) {
    const transcripts = findFiles(path.join(root, PROJECTS_FOLDER), {
      depth: 5,
      matches: (name) => name.endsWith('.jsonl') && name !== 'journal.jsonl',
      enters: (name) => name !== 'tool-results' && name !== 'memory',
    });
    const history = findFiles(root, { depth: 0, matches: (name) => name === HISTORY_FILE });
    return {
      // Age decides between a session and a fork of it that bears no mark. The history only fills gaps.
      sources: [
        ...transcripts.sources.sort((a, b) => a.bornAt - b.bornAt),
        ...history.sources.map((file) => ({ ...file, mayLackPrompts: true })),
      ],
      problems: [...transcripts.problems, ...history.problems],
    };
  },

  read: (source, cursor, sink) =>
    path.basename(source.path) === HISTORY_FILE ? readHistory(source, cursor, sink) : readSession(source, cursor, sink),
  isCanned: isEchoed,
  write: writeSession,
};
