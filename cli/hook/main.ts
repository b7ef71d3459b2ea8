// `pantry-signals hook <harness>`: the harness's payload on stdin, its answer on stdout, and always exit code 0.
// It reads and writes the descriptors directly, since Node's streams take longer to set up than a hook takes to run.
import fs from 'node:fs';
import * as registry from '@/adapters/registry';
import { kinds } from '@/harvest/kinds';
import { systemCode } from '@/lib/base/errors';
import { createPantry } from '@/lib/core/pantry/pantry';
import { type Harness, hasHooks } from '@/lib/harness/harness';
import { runHook } from '@/lib/hooks/run';

const CHUNK_BYTES = 64 * 1024;

// Unsorted: comparing by locale loads tables that cost more than the rest of a hook.
const harnesses = Object.values<Harness>(registry);
const openPantry = () => createPantry({ harnesses, kinds }, process.env);

/** Some harnesses hand over pipes that do not block, and are not ready yet. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (systemCode(error) === 'EOF') return 0;
      if (systemCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function readInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = whenReady(() => fs.readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks).toString('utf8');
    chunks.push(chunk.subarray(0, length));
  }
}

function writeOutput(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => fs.writeSync(1, bytes, written));
}

async function main(id: string | undefined): Promise<void> {
  const harness = harnesses.filter(hasHooks).find((candidate) => candidate.id === id);
  if (!harness) throw new Error(`There is no harness "${id ?? ''}". "pantry-signals init" registers this command.`);
  const output = await runHook(harness, readInput(), { env: process.env, openPantry });
  if (output) writeOutput(`${JSON.stringify(output)}\n`);
}

main(process.argv[3])
  .catch((error: unknown) => fs.writeSync(2, `pantry-signals: ${String(error)}\n`))
  // Everything is written by now, and Node's orderly shutdown takes a millisecond or two.
  .finally(() => process.exit(0));
