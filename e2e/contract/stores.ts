// What the contract tests share. They run over whichever adapters are registered.
import fs from 'node:fs';
import path from 'node:path';
import { harnesses } from '@/adapters';
import { readText } from '@/lib/base/files/text';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { loadCodec } from '@/lib/harness/zstd-codec';
import { FrameFile } from '@/lib/harness/zstd-frames';
import { packageRoot } from '../support/environment';

// The driver reads this when it loads, and these tests load it without the built program's loader.
process.env.SQLITE_USE_URI = '1';

export const START = Date.parse('2026-03-01T10:00:00Z');

export const stores = await Promise.all(harnesses.map(async ({ id, store }) => ({ id, store: await store() })));

/** An adapter lists what its harness keeps no record of in `fixtures/unrecorded.json`. */
export function isRecorded(id: string, happening: Happening): boolean {
  const listed = readText(path.join(packageRoot, 'adapters', id, 'fixtures', 'unrecorded.json'));
  const unrecorded: { type: string; by: string }[] = JSON.parse(listed ?? '[]');
  return !unrecorded.some(({ type, by }) => happening.type === type && 'by' in happening && happening.by === by);
}

export function sessionOf(id: string, texts: string[]): ScriptedSession {
  const steps = texts.map(
    (text, place) => ({ at: START + place * 1000, type: 'prompt', form: 'prompt', text }) as const,
  );
  return { id, cwd: '/home/dev/my-shop', steps };
}

export function isDatabase(file: string): boolean {
  return fs.readFileSync(file).includes('SQLite format 3');
}

const codec = await loadCodec();

/** The decoded frames of a file, or none if it is not compressed. */
function framesOf(file: string): Buffer[] {
  const descriptor = fs.openSync(file, 'r');
  const frames = new FrameFile(descriptor);
  const decoded: Buffer[] = [];
  for (let start = 0, frame = frames.frameAt(0); frame; start = frame.end, frame = frames.frameAt(start))
    decoded.push(codec.decompress(frames.bytes(start, frame.end - start), frame.capacity) ?? Buffer.alloc(0));
  fs.closeSync(descriptor);
  return decoded;
}

/** Changes a transcript's lines, compressed or not. `edit` sees one character for each byte. */
export function editTranscript(file: string, edit: (text: string) => string): void {
  const frames = framesOf(file);
  const before = frames.length > 0 ? Buffer.concat(frames) : fs.readFileSync(file);
  const after = Buffer.from(edit(before.toString('latin1')), 'latin1');
  fs.writeFileSync(file, frames.length > 0 ? codec.compress(after) : after);
}
