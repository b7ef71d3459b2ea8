// V8's defaults suit a server that runs for days. A harvest is over in seconds.
import v8 from 'node:v8';

/** For each flag, its value during the work and its usual one. */
type Flags = [during: string, usual: string][];

/** Node 20's one optimiser would take a quarter of a first harvest's processor time, mostly to inline. */
const LESS_INLINING: Flags = [
  ['--max-inlined-bytecode-size-cumulative=100', '--max-inlined-bytecode-size-cumulative=920'],
  ['--no-turbo-inline-array-builtins', '--turbo-inline-array-builtins'],
];
/** Left alone, V8 lets the heap grow to four times what is in use before it collects. */
const EARLIER_COLLECTION: Flags = [['--heap-growing-percent=25', '--heap-growing-percent=0']];

/** The flags are put back afterwards, or the compiled form that the launcher saves would not fit the next run. */
export async function withTunedEngine<T>(work: () => Promise<T>, { savesMemory = false } = {}): Promise<T> {
  const flags = [
    ...(process.versions.node.startsWith('20.') ? LESS_INLINING : []),
    ...(savesMemory ? EARLIER_COLLECTION : []),
  ];
  for (const [during] of flags) v8.setFlagsFromString(during);
  try {
    return await work();
  } finally {
    for (const [, usual] of flags) v8.setFlagsFromString(usual);
  }
}
