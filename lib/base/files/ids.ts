/** Loaded by the first id, since most runs of a hook make none. */
let hashing: typeof import('node:crypto') | undefined;

/** An id that is the same whenever, and wherever, it is made from the same parts. */
export function stableId(...parts: readonly (string | number)[]): string {
  hashing ??= process.getBuiltinModule('node:crypto');
  return hashing.hash('sha256', parts.join('\0')).slice(0, 16);
}
