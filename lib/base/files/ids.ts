import { hash } from 'node:crypto';

/** An id that is the same whenever, and wherever, it is made from the same parts. */
export function stableId(...parts: readonly (string | number)[]): string {
  return hash('sha256', parts.join('\0')).slice(0, 16);
}
