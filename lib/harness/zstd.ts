// Reads JSON Lines transcripts that are one or many zstd frames. A fault costs at most its own frame.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { counted } from '@/lib/base/wording/counts';
import { fingerprintOf, progressSchema, RecordParser, type TranscriptFormat } from './lines';
import type { Sink, Source } from './store';
import type { Codec } from './zstd-codec';
import { type Frame, FrameFile } from './zstd-frames';

/** The decoder cannot stream, so this is what bounds memory. */
const MAX_FRAME_BYTES = 256 * 1024 * 1024;

const cursorSchema = z.object({
  /** The end of the last good frame. */
  offset: z.number(),
  fingerprint: z.string(),
  progress: progressSchema,
  state: z.unknown(),
});

function resumePoint<State>(descriptor: number, size: number, cursor: unknown, format: TranscriptFormat<State>) {
  const saved = cursorSchema.safeParse(cursor).data;
  if (!saved || size <= saved.offset || fingerprintOf(descriptor, saved.offset) !== saved.fingerprint) return null;
  const state = format.state.safeParse(saved.state);
  return state.success ? { ...saved, state: state.data } : null;
}

function decode(codec: Codec, file: FrameFile, start: number, { end, capacity, declared }: Frame): Buffer | null {
  const room = Math.min(capacity, MAX_FRAME_BYTES);
  if ((declared ?? 0) > room || end - start > MAX_FRAME_BYTES) return null;
  return capacity === 0 ? Buffer.alloc(0) : codec.decompress(file.bytes(start, end - start), room);
}

/** Feeds every good frame from `from` on to `parser`, and says where the last one ended. */
function readFrames(codec: Codec, file: FrameFile, from: number, parser: RecordParser) {
  const result = { end: from, decodedBytes: 0, lost: 0, isTorn: false };
  for (let position = from; position < file.size; ) {
    const frame = file.frameAt(position);
    const text = frame && decode(codec, file, position, frame);
    if (frame && text) {
      parser.push(text);
      result.decodedBytes += text.length;
      result.end = frame.end;
      position = frame.end;
    } else {
      position = file.nextStart(position);
      if (!frame && position === file.size) result.isTorn = true;
      else result.lost += 1;
    }
  }
  return result;
}

/** `readTranscript` for a compressed file. It resumes at the end of the last whole frame. */
export async function readCompressedTranscript<State>(
  source: Pick<Source, 'path'>,
  cursor: unknown,
  sink: Pick<Sink, 'problem'>,
  format: TranscriptFormat<State>,
): Promise<{ state: State }> {
  const codec = await (await import('./zstd-codec')).loadCodec();
  const descriptor = fs.openSync(source.path, 'r');
  try {
    const file = new FrameFile(descriptor);
    const resumed = resumePoint(descriptor, file.size, cursor, format);
    const state = resumed ? resumed.state : format.start();
    const parser = new RecordParser(format.handler(state), resumed?.progress);
    const { end, decodedBytes, lost, isTorn } = readFrames(codec, file, resumed?.offset ?? 0, parser);
    const progress = parser.end(sink);
    if (lost > 0) sink.problem(`${counted(lost, 'compressed frame')} damaged, or over the limit of 256 MB`);
    if (isTorn) sink.problem('the last compressed frame is cut short; it is read again when the file changes');

    // Without an offset the next read starts over: it retries a lost frame, and joins a line that spans two.
    const endsMidLine = progress.offset < (resumed?.progress.offset ?? 0) + decodedBytes;
    const resumable = { offset: end, fingerprint: fingerprintOf(descriptor, end), progress, state };
    return lost > 0 || endsMidLine ? { state } : resumable;
  } finally {
    fs.closeSync(descriptor);
  }
}
