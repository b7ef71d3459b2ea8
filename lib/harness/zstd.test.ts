import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { readCompressedTranscript } from './zstd';
import { loadCodec } from './zstd-codec';

const { compress } = await loadCodec();
const file = path.join(os.tmpdir(), 'log.jsonl.zst');
const frame = (n: number, more = {}) => compress(`${JSON.stringify({ n, ...more })}\n`);

async function read(parts: Buffer[], cursor: unknown = null) {
  fs.writeFileSync(file, Buffer.concat(parts));
  const numbers: unknown[] = [];
  const problems: string[] = [];
  const next = await readCompressedTranscript(
    { path: file },
    cursor,
    { problem: (reason) => problems.push(reason) },
    { state: z.null(), start: () => null, handler: () => ({ record: ({ n }) => numbers.push(n) }) },
  );
  return { numbers, problems, cursor: next };
}

/** A frame as a streaming compressor starts it, with no size, holding `blocks` runs of 128 kB of one byte. */
function runs(blocks: number, byte: number): Buffer {
  const block = (index: number) => [index === blocks - 1 ? 3 : 2, 0, 0x10, byte];
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, ...Array.from({ length: blocks }, (_, i) => block(i)).flat()]);
}

test('reads every frame, and next time only the new ones', async () => {
  const first = await read([frame(1), frame(2)]);
  expect(first).toMatchObject({ numbers: [1, 2], problems: [] });
  expect((await read([frame(1), frame(2), frame(3)], first.cursor)).numbers).toEqual([3]);
});

test('starts over when the file was replaced', async () => {
  const { cursor } = await read([frame(1)]);
  expect((await read([frame(7), frame(8)], cursor)).numbers).toEqual([7, 8]);
});

test('a torn last frame is reported, and read once it is whole', async () => {
  for (let length = 1; length < frame(2).length; length++) {
    const torn = await read([frame(1), frame(2).subarray(0, length)]);
    expect(torn).toMatchObject({ numbers: [1], problems: [expect.stringContaining('cut short')] });
    expect(await read([frame(1), frame(2)], torn.cursor)).toMatchObject({ numbers: [2], problems: [] });
  }
});

test('a damaged frame costs only itself', async () => {
  for (const damaged of [Buffer.from('no frame'), frame(2).fill(0xff, 5)]) {
    const result = await read([frame(1), damaged, frame(3)]);
    expect(result).toMatchObject({ numbers: [1, 3], problems: [expect.stringContaining('damaged')] });
  }
});

test('passes over a skippable frame', async () => {
  const skippable = Buffer.from([0x5e, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 9, 9]);
  expect(await read([skippable, frame(1)])).toMatchObject({ numbers: [1], problems: [] });
});

test('joins a line that spans frames, also across two reads', async () => {
  const { cursor } = await read([compress('{"n":')]);
  expect(await read([compress('{"n":'), compress('5}\n')], cursor)).toMatchObject({ numbers: [5], problems: [] });
});

test('reads a frame of several megabytes that does not declare its size', async () => {
  expect(await read([runs(40, 0x20), frame(1, { text: 'x'.repeat(3e6) })])).toMatchObject({
    numbers: [1],
    problems: [],
  });
});

test('refuses a frame that would unpack to a gigabyte', async () => {
  const result = await read([runs(8192, 0x20), frame(1)]);
  expect(result).toMatchObject({ numbers: [1], problems: [expect.stringContaining('256 MB')] });
});
