import path from 'node:path';
import { findFiles } from '@/lib/harness/discover';
import { NO_HEADER, readTranscript, type TranscriptFormat } from '@/lib/harness/lines';
import type { Source, Store } from '@/lib/harness/store';
import { readCompressedTranscript } from '@/lib/harness/zstd';
import { dshHome } from './home';
import { type Log, LogReader, logSchema } from './log';
import { writeLog } from './write-log';

const LOG_FILE = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;

function generationOf(source: Source): number {
  return Number(LOG_FILE.exec(path.basename(source.path))?.[1] ?? 0);
}

/** An upgrade writes the whole log again beside the old one. In a synced store, the new one may be empty at first. */
function highestGenerations(sources: Source[]): Source[] {
  const highest = new Map<string, number>();
  for (const source of sources.filter(({ bytes }) => bytes > 0)) {
    const folder = path.dirname(source.path);
    highest.set(folder, Math.max(highest.get(folder) ?? 0, generationOf(source)));
  }
  return sources.filter((source) => generationOf(source) === highest.get(path.dirname(source.path)));
}

export const store: Store = {
  version: 3,
  roots: (machine) => [dshHome(machine)],
  watched: (root) => [{ folder: path.join(root, 'sessions'), depth: 2 }],

  discover(root) {
    const found = findFiles(path.join(root, 'sessions'), { depth: 2, matches: (name) => LOG_FILE.test(name) });
    return { sources: highestGenerations(found.sources), problems: found.problems };
  },

  async read(source, cursor, sink) {
    let reader: LogReader | undefined;
    const format: TranscriptFormat<Log> = {
      state: logSchema,
      start: () => ({ header: null, isPastSeed: false, asksOwner: true, isAttended: false }),
      handler(log) {
        reader = new LogReader(log, sink);
        return reader;
      },
    };
    const read = source.path.endsWith('.zstd') ? readCompressedTranscript : readTranscript;
    const next = await read(source, cursor, sink, format);
    if (!next.state.header && source.bytes > 0) sink.problem(NO_HEADER);
    return reader?.finish() ? next : cursor;
  },

  write: writeLog,
};
