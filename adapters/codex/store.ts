import path from 'node:path';
import { findFiles } from '@/lib/harness/discover';
import { NO_HEADER, readTranscript, type TranscriptFormat } from '@/lib/harness/lines';
import type { Store } from '@/lib/harness/store';
import { readCompressedTranscript } from '@/lib/harness/zstd';
import { codexHome } from './home';
import { RolloutReader } from './rollout';
import { newThread, type Thread, threadSchema } from './thread';
import { writeRollout } from './write-rollout';

const ROLLOUT = /^rollout-.*\.jsonl(\.zst)?$/;

function watched(root: string) {
  return [
    { folder: path.join(root, 'sessions'), depth: 3 },
    { folder: path.join(root, 'archived_sessions'), depth: 0 },
  ];
}

export const store: Store = {
  version: 4,
  roots: (machine) => [codexHome(machine)],
  watched,

  discover(root) {
    const found = watched(root).map(({ folder }) => findFiles(folder, { depth: 3, matches: (n) => ROLLOUT.test(n) }));
    const files = found.flatMap(({ sources }) => sources);
    const paths = new Set(files.map((file) => file.path));
    const sources = files
      .filter((file) => !(file.path.endsWith('.zst') && paths.has(file.path.slice(0, -'.zst'.length))))
      // A name begins with the thread's start, so a fork follows its source even once that is archived.
      .sort((a, b) => (path.basename(a.path) < path.basename(b.path) ? -1 : 1));
    return { sources, problems: found.flatMap(({ problems }) => problems) };
  },

  async read(source, cursor, sink, machine) {
    let reader: RolloutReader | undefined;
    const format: TranscriptFormat<Thread> = {
      state: threadSchema,
      start: newThread,
      handler(thread) {
        reader = new RolloutReader(thread, sink, machine);
        return reader;
      },
    };
    const read = source.path.endsWith('.zst') ? readCompressedTranscript : readTranscript;
    const next = await read(source, cursor, sink, format);
    if (next.state.id === '' && source.bytes > 0) sink.problem(NO_HEADER);
    // A call whose output is still to come is read again with it.
    return reader?.openCalls.size ? cursor : next;
  },

  write: async (root, session) => writeRollout(root, session),
};
