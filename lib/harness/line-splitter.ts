export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const NEWLINE = 0x0a;

/** `bytes` is `null` for a line over the limit, and is valid only during the call. */
type OnLine = (bytes: Buffer | null) => void;

/** Cuts chunks of bytes into lines. It never holds more than one line, and drops one that outgrows the limit. */
export class LineSplitter {
  /** The size of the line that has not ended yet. */
  unfinishedBytes = 0;
  private pieces: Buffer[] = [];

  constructor(private readonly onLine: OnLine) {}

  /** The caller may reuse `chunk` afterwards. */
  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.onLine(this.finish(chunk.subarray(start, end)));
      start = end + 1;
    }
    if (start === chunk.length) return;
    this.unfinishedBytes += chunk.length - start;
    if (this.unfinishedBytes >= MAX_LINE_BYTES) this.pieces = [];
    else this.pieces.push(Buffer.from(chunk.subarray(start)));
  }

  /** Ends the current line with `last`, and returns the whole of it. */
  finish(last: Buffer = Buffer.alloc(0)): Buffer | null {
    const { pieces, unfinishedBytes } = this;
    const isTooLong = unfinishedBytes + last.length >= MAX_LINE_BYTES;
    if (unfinishedBytes === 0) return isTooLong ? null : last;
    this.pieces = [];
    this.unfinishedBytes = 0;
    return isTooLong ? null : Buffer.concat([...pieces, last]);
  }
}
