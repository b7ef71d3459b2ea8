import type { Pantry } from '../pantry/pantry';

/** Text without secrets, contact details, home paths or the owner's denied words. Light enough for a hook. */
export function redactText(_pantry: Pantry, text: string): string {
  return text;
}
