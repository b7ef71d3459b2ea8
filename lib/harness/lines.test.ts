import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { Sandbox } from '@/e2e/support/sandbox';
import { MAX_LINE_BYTES } from './line-splitter';
import { type RecordHandler, RecordParser, readTranscript } from './lines';

function parse(chunks: Buffer[], wanted?: RecordHandler['wanted']) {
  const records: unknown[] = [];
  const problems: string[] = [];
  const parser = new RecordParser({ wanted, record: (record) => records.push(record) });
  for (const chunk of chunks) {
    parser.push(chunk);
    chunk.fill(0); // A reader uses the same memory for its next chunk.
  }
  const { offset } = parser.end({ problem: (reason) => problems.push(reason) });
  return { records, problems, offset };
}

test('records come out the same however the bytes are cut into chunks', () => {
  const texts = fc.array(fc.string({ unit: 'binary' }));
  const cutAnywhere = fc.property(
    texts,
    fc.constantFrom('\n', '\r\n'),
    fc.integer({ min: 1, max: 40 }),
    (lines, end, size) => {
      const records = lines.map((text) => ({ text: `${text}\u2028` }));
      const bytes = Buffer.from(`\uFEFF${records.map((record) => JSON.stringify(record)).join(end)}`);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      expect(parse(chunks)).toEqual({ records, problems: [], offset: bytes.length });
    },
  );
  fc.assert(cutAnywhere, { seed: 7 });
});

test('many bad lines are summed up, and never quoted', () => {
  const { records, problems } = parse([Buffer.from(`${'{"secret\n'.repeat(8)}{"n":1}\n`)]);
  expect(records).toEqual([{ n: 1 }]);
  expect(problems).toEqual([
    ...[1, 2, 3, 4, 5].map((line) => `line ${line}: not valid JSON`),
    '3 more lines could not be read',
  ]);
});

test.each(['{"n":', '{"n":{}'])('a torn last line, %s, is reported and left for later even if unwanted', (torn) => {
  expect(parse([Buffer.from(`{"n":1}\n${torn}`)], () => false)).toMatchObject({
    offset: 8,
    problems: [expect.stringMatching(/^line 2: cut short/)],
  });
});

test('a record that was written onto a torn line is kept', () => {
  const { records, problems } = parse([Buffer.from('{"id":1,"text":"cu{"id":2}\n')]);
  expect([records, problems]).toEqual([[{ id: 2 }], ['line 1: not valid JSON']]);
});

test('a line of exactly 64 MB is skipped', () => {
  const line = Buffer.alloc(MAX_LINE_BYTES, ' ');
  expect(parse([line, Buffer.from('\n{"n":1}\n')])).toMatchObject({
    records: [{ n: 1 }],
    problems: [expect.stringContaining('64 MB')],
  });
});

test('a bad line that is mended deep inside a file is read, though the file also grew', () => {
  const line = (n: number) => `${JSON.stringify({ n, padding: 'x'.repeat(3000) })}\n`;
  const path = new Sandbox().write('log.jsonl', line(1) + line(2).replace(':', ';') + line(3));
  const found = new Set<unknown>();
  function read(cursor: unknown) {
    const problems: string[] = [];
    const format = { state: z.null(), start: () => null, handler: () => ({ record: ({ n }) => found.add(n) }) };
    return {
      cursor: readTranscript({ path }, cursor, { problem: (reason) => problems.push(reason) }, format),
      problems,
    };
  }

  const { cursor, problems } = read(null);
  expect(problems).toEqual(['line 2: not valid JSON']);
  fs.writeFileSync(path, [1, 2, 3, 4].map(line).join(''));
  expect([read(cursor).problems, found]).toEqual([[], new Set([1, 2, 3, 4])]);
});
