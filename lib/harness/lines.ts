// Reads JSON Lines transcripts. A fault costs at most its own line.
import fs from 'node:fs';
import { crc32 } from 'node:zlib';
import * as z from 'zod/mini';
import { isRecord } from '@/lib/base/files/schema';
import { counted } from '@/lib/base/wording/counts';
import { LineSplitter } from './line-splitter';
import type { Sink, Source } from './store';

/** Small enough to stay in the processor's cache while it is searched. */
const CHUNK_BYTES = 256 * 1024;
const FINGERPRINT_BYTES = 2048;
const LISTED_LOSSES = 5;
const CLOSING_BRACE = 0x7d;
const CARRIAGE_RETURN = 0x0d;

/** For a format whose first line says what the rest belong to. */
export const NO_HEADER = 'no session header, so nothing in it was read; it is damaged, or this is a format change';

export const progressSchema = z.object({
  /** Bytes that need no second look. */
  offset: z.number(),
  lines: z.number(),
  /** How many lines were lost, and why, for the first few. */
  lost: z.number(),
  reasons: z.array(z.string()),
});

export type LineProgress = z.infer<typeof progressSchema>;

export interface RecordHandler {
  /** Returning false skips a line unparsed, which is most of the speed. `line` is valid only during the call. */
  wanted?(line: Buffer): boolean;
  /** `line` counts from 1. A throw costs this line alone. */
  record(record: Record<string, unknown>, line: number): void;
}

function endsAsObject(line: Buffer): boolean {
  return line[line.length - (line[line.length - 1] === CARRIAGE_RETURN ? 2 : 1)] === CLOSING_BRACE;
}

/** After a crash, a harness may write its next record onto the torn line. Both then start with the same key. */
function takeGluedRecord(text: string, number: number, handler: RecordHandler): void {
  const opening = /^\{"\w{1,40}":/.exec(text)?.[0];
  const start = opening ? text.lastIndexOf(opening) : 0;
  try {
    if (start > 0) handler.record(JSON.parse(text.slice(start)), number);
  } catch {
    // It was only a part of the torn record.
  }
}

/** Returns why the line was lost, if it was. */
function takeLine(line: Buffer | null, number: number, handler: RecordHandler): string | undefined {
  if (line === null) return '64 MB or longer, which is the limit';
  // A line that was cut short is parsed even if unwanted, so that it is reported.
  if (handler.wanted && endsAsObject(line) && !handler.wanted(line)) return undefined;
  const text = line.toString().trim(); // Also drops a byte order mark.
  if (text === '') return undefined;
  try {
    const value: unknown = JSON.parse(text);
    if (!isRecord(value)) return 'not a JSON object';
    handler.record(value, number);
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError)) return 'a record of an unexpected shape, which may be a format change';
    takeGluedRecord(text, number, handler);
    return 'not valid JSON'; // The parser's own message would quote the transcript.
  }
}

/** Turns chunks of bytes, from a file or a decompressor, into records. Call `push` for each chunk, then `end`. */
export class RecordParser {
  private readonly progress: LineProgress;
  private readonly splitter = new LineSplitter((line) => this.take(line));

  constructor(
    private readonly handler: RecordHandler,
    from: LineProgress = { offset: 0, lines: 0, lost: 0, reasons: [] },
  ) {
    this.progress = { ...from, reasons: [...from.reasons] };
  }

  push(chunk: Buffer): void {
    this.progress.offset += chunk.length;
    this.splitter.push(chunk);
  }

  /** Reports every loss since the start of the file. A torn last line is left for the next read. */
  end(sink: Pick<Sink, 'problem'>): LineProgress {
    const { progress, splitter } = this;
    for (const reason of progress.reasons) sink.problem(reason, 'bad-line');
    const unlisted = progress.lost - progress.reasons.length;
    if (unlisted > 0) sink.problem(`${counted(unlisted, 'more line')} could not be read`, 'bad-line');

    const { unfinishedBytes } = splitter;
    const last = splitter.finish();
    // Only parsing tells whether it is whole: a cut may fall just after a brace.
    const reason = takeLine(last, progress.lines + 1, { record: (...row) => this.handler.record(...row) });
    if (reason === undefined) return progress;
    sink.problem(
      `line ${progress.lines + 1}: ${last ? 'cut short; it is read again when the file changes' : reason}`,
      'bad-line',
    );
    return { ...progress, offset: progress.offset - unfinishedBytes };
  }

  private take(line: Buffer | null): void {
    const { progress } = this;
    progress.lines += 1;
    const reason = takeLine(line, progress.lines, this.handler);
    if (reason === undefined) return;
    progress.lost += 1;
    if (progress.lost <= LISTED_LOSSES) progress.reasons.push(`line ${progress.lines}: ${reason}`);
  }
}

let sharedChunk: Buffer | undefined;

/** An open file's bytes from `offset` on. Every chunk is the same memory, so use each before taking the next. */
function* chunksOf(descriptor: number, offset = 0): Generator<Buffer> {
  sharedChunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
  for (let position = offset; ; ) {
    const size = fs.readSync(descriptor, sharedChunk, 0, CHUNK_BYTES, position);
    if (size === 0) return;
    position += size;
    yield sharedChunk.subarray(0, size);
  }
}

/** Stays the same while the file only grows, and changes when what lies before `offset` is replaced or cut. */
export function fingerprintOf(descriptor: number, offset: number): string {
  const sample = Buffer.allocUnsafe(Math.min(offset, FINGERPRINT_BYTES));
  const sumAt = (position: number) =>
    crc32(sample.subarray(0, fs.readSync(descriptor, sample, 0, sample.length, position)));
  return `${fs.fstatSync(descriptor).ino}:${sumAt(0)}:${sumAt(offset - sample.length)}`;
}

/** How one harness's lines are read. `State` is what a line leaves for later ones: plain JSON, with no typed text. */
export interface TranscriptFormat<State> {
  state: z.ZodMiniType<State>;
  /** The state before the first line. */
  start(): State;
  /** Makes the handler for one read. It changes `state` in place. */
  handler(state: State): RecordHandler;
}

const cursorSchema = z.object({ progress: progressSchema, fingerprint: z.string(), state: z.unknown() });

function resumePoint<State>(descriptor: number, cursor: unknown, format: TranscriptFormat<State>) {
  const saved = cursorSchema.safeParse(cursor).data;
  // A file that changed without growing was edited in place.
  if (!saved || fs.fstatSync(descriptor).size <= saved.progress.offset) return null;
  // A bad line may have been mended anywhere, and the fingerprint only samples both ends.
  if (saved.progress.lost > 0) return null;
  if (fingerprintOf(descriptor, saved.progress.offset) !== saved.fingerprint) return null;
  const state = format.state.safeParse(saved.state);
  return state.success ? { progress: saved.progress, state: state.data } : null;
}

/** Reads the lines added since `cursor`, or all of a file that was replaced or cut. Returns the next cursor. */
export function readTranscript<State>(
  source: Pick<Source, 'path'>,
  cursor: unknown,
  sink: Pick<Sink, 'problem'>,
  format: TranscriptFormat<State>,
): { progress: LineProgress; fingerprint: string; state: State } {
  const descriptor = fs.openSync(source.path, 'r');
  try {
    const resumed = resumePoint(descriptor, cursor, format);
    const state = resumed ? resumed.state : format.start();
    const parser = new RecordParser(format.handler(state), resumed?.progress);
    for (const chunk of chunksOf(descriptor, resumed?.progress.offset)) parser.push(chunk);
    const progress = parser.end(sink);
    return { progress, fingerprint: fingerprintOf(descriptor, progress.offset), state };
  } finally {
    fs.closeSync(descriptor);
  }
}
