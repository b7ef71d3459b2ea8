import type { Pantry } from '../pantry/pantry';
import { redactDetails } from './redact';
import { redactSecrets } from './secrets';

/** Whatever secretlint finds has a long token in it, or is a URL with a login. Most texts have neither. */
const MAY_HOLD_SECRET = /[\w+/=-]{20}|:\/\/\S{1,400}@/;

/** `redactText` and secretlint, for many texts at once. Too heavy for a hook. */
export async function redactAllThoroughly(pantry: Pantry, texts: readonly string[]): Promise<string[]> {
  const results = texts.map(redactSecrets);
  const suspects = [...new Set(results.filter((text) => MAY_HOLD_SECRET.test(text)))];
  const linted = suspects.length === 0 ? [] : await (await import('./secretlint')).lintAway(suspects);
  const cleaned = new Map(suspects.map((text, place) => [text, linted[place]]));
  return results.map((text) => redactDetails(pantry, cleaned.get(text) ?? text));
}

export async function redactThoroughly(pantry: Pantry, text: string): Promise<string> {
  const [redacted = ''] = await redactAllThoroughly(pantry, [text]);
  return redacted;
}
