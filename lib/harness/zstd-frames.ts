// Finds the frames of a zstd file (RFC 8878) by walking their headers, without decoding them.
import fs from 'node:fs';

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const SKIPPABLE_MAGIC = 0x184d2a50;
const MAX_HEADER_BYTES = 18;
const BLOCK_HEADER_BYTES = 3;
const MAX_BLOCK_BYTES = 128 * 1024;
const RUN_BLOCK = 1;
const COMPRESSED_BLOCK = 2;
const WINDOW_BYTES = 256 * 1024;

export interface Frame {
  end: number;
  /** The most that it can decode to. */
  capacity: number;
  /** Its decoded size, where the header gives one. */
  declared: number | null;
}

function parseHeader(header: Buffer) {
  const flags = header.readUInt8(MAGIC.length);
  const isSingleSegment = (flags & 0x20) !== 0;
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  const sizeBytes = flags >> 6 === 0 ? Number(isSingleSegment) : 1 << (flags >> 6);
  const sizeAt = MAGIC.length + 1 + Number(!isSingleSegment) + dictionaryBytes;
  const size = header.subarray(sizeAt, sizeAt + sizeBytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return {
    length: sizeAt + sizeBytes,
    checksumBytes: flags & 4 ? 4 : 0,
    declared: sizeBytes === 0 ? null : size + (sizeBytes === 2 ? 256 : 0),
  };
}

export class FrameFile {
  readonly size: number;
  private window = Buffer.alloc(0);
  private windowStart = 0;

  constructor(private readonly descriptor: number) {
    this.size = fs.fstatSync(descriptor).size;
  }

  /** Fewer at the end of the file. Logs have thousands of tiny frames, so it reads ahead. */
  bytes(position: number, length: number): Buffer {
    const end = Math.min(position + length, this.size);
    if (end <= position) return Buffer.alloc(0);
    if (position < this.windowStart || end > this.windowStart + this.window.length) {
      const window = Buffer.allocUnsafe(Math.min(Math.max(length, WINDOW_BYTES), this.size - position));
      this.window = window.subarray(0, fs.readSync(this.descriptor, window, 0, window.length, position));
      this.windowStart = position;
    }
    return this.window.subarray(position - this.windowStart, end - this.windowStart);
  }

  /** `null` unless a whole frame starts there. */
  frameAt(start: number): Frame | null {
    const head = this.bytes(start, MAX_HEADER_BYTES);
    if (head.length < 8) return null;
    if ((head.readUInt32LE(0) & ~0xf) === SKIPPABLE_MAGIC) {
      const end = start + 8 + head.readUInt32LE(4);
      return end <= this.size ? { end, capacity: 0, declared: null } : null;
    }
    if (!head.subarray(0, MAGIC.length).equals(MAGIC)) return null;

    const { length, checksumBytes, declared } = parseHeader(head);
    let position = start + length;
    let capacity = 0;
    for (let isLast = false; !isLast; ) {
      const bytes = this.bytes(position, BLOCK_HEADER_BYTES);
      if (bytes.length < BLOCK_HEADER_BYTES) return null;
      const block = bytes.readUIntLE(0, BLOCK_HEADER_BYTES);
      const type = (block >> 1) & 3;
      const size = block >> 3;
      isLast = (block & 1) === 1;
      position += BLOCK_HEADER_BYTES + (type === RUN_BLOCK ? 1 : size);
      capacity += type === COMPRESSED_BLOCK ? MAX_BLOCK_BYTES : size;
    }
    const end = position + checksumBytes;
    return end <= this.size ? { end, capacity, declared } : null;
  }

  /** Where a frame next seems to start, after `position`; the end of the file if none does. */
  nextStart(position: number): number {
    const stride = WINDOW_BYTES - MAGIC.length;
    for (let from = position + 1; from < this.size; from += stride) {
      const found = this.bytes(from, WINDOW_BYTES).indexOf(MAGIC);
      if (found !== -1) return from + found;
    }
    return this.size;
  }
}
