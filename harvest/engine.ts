// V8's defaults suit a server that runs for days. A harvest is over in seconds.
import v8 from 'node:v8';

/** Node 20's one optimiser would take a quarter of a first harvest's processor time, mostly to inline. */
const HAS_ONE_OPTIMISER = process.versions.node.startsWith('20.');
const LESS_INLINING = ['--max-inlined-bytecode-size-cumulative=100', '--no-turbo-inline-array-builtins'];
const USUAL_INLINING = ['--max-inlined-bytecode-size-cumulative=920', '--turbo-inline-array-builtins'];

/** The flags are put back afterwards, or the compiled form that the launcher saves would not fit the next run. */
export async function withLessInlining<T>(work: () => Promise<T>): Promise<T> {
  if (!HAS_ONE_OPTIMISER) return work();
  for (const flag of LESS_INLINING) v8.setFlagsFromString(flag);
  try {
    return await work();
  } finally {
    for (const flag of USUAL_INLINING) v8.setFlagsFromString(flag);
  }
}

/** Left alone, V8 lets the heap grow to four times what is in use before it collects. */
export function collectSooner(): void {
  v8.setFlagsFromString('--heap-growing-percent=25');
}
