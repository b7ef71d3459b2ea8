import path from 'node:path';
import { findFiles } from '@/lib/harness/discover';
import { NO_HEADER, readTranscript } from '@/lib/harness/lines';
import type { Store } from '@/lib/harness/store';
import { piHome } from './home';
import { SessionReader, sessionSchema } from './session';
import { writeSession } from './write-session';

const SESSION_FILE = /^\d{4}-.+_.+\.jsonl$/;
/** A session folder that the owner chose has its files at the top, and pi's own has a folder for each project. */
const SESSION_FOLDER = /^(sessions|--.*--)$/;

export const store: Store = {
  version: 2,
  roots: (machine) => [piHome(machine), machine.env.PI_CODING_AGENT_SESSION_DIR || []].flat(),
  watched: (root) => [
    { folder: path.join(root, 'sessions'), depth: 1 },
    { folder: root, depth: 0 },
  ],
  discover: (root) =>
    findFiles(root, {
      depth: 2,
      matches: (name) => SESSION_FILE.test(name),
      enters: (name) => SESSION_FOLDER.test(name),
    }),

  read(source, cursor, sink, machine) {
    let reader: SessionReader | undefined;
    const next = readTranscript(source, cursor, sink, {
      state: sessionSchema,
      start: () => ({ header: null, prompts: 0 }),
      handler(session) {
        reader = new SessionReader(session, sink, machine);
        return reader;
      },
    });
    if (!next.state.header && source.bytes > 0) sink.problem(NO_HEADER);
    return reader?.awaitsResult ? cursor : next;
  },

  write: async (root, session) => writeSession(root, session),
};
