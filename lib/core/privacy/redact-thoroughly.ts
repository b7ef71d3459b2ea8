import { remembering } from '@/lib/base/remember';
import type { Pantry } from '../pantry/pantry';
import { redactDetails } from './redact';
import type { Destination } from './rule';
import { scanForSecrets } from './secrets';

/** Longer texts seldom come twice, and cost more to look up. */
const LONGEST_REPEATED = 100;

async function redactEach(pantry: Pantry, texts: readonly string[], destination: Destination): Promise<string[]> {
  const suspects: { text: string; place: number }[] = [];
  const results = texts.map((original, place) => {
    const { redacted: text, hadLongToken } = scanForSecrets(original, destination);
    // Whatever secretlint finds has a long token in it, or is a URL with a login. Most texts have neither.
    if (hadLongToken || (text.includes('://') && text.includes('@'))) suspects.push({ text, place });
    return text;
  });
  if (suspects.length > 0) {
    const { lintAway } = await import('./secretlint');
    const linted = await lintAway(suspects.map(({ text }) => text));
    for (const [suspect, { place }] of suspects.entries()) results[place] = linted[suspect] ?? '';
  }
  return results.map((text) => redactDetails(pantry, text));
}

/** `redactText` and secretlint, for many texts at once. Too heavy for a hook. */
export async function redactAllThoroughly(
  pantry: Pantry,
  texts: readonly string[],
  destination: Destination = 'outside',
): Promise<string[]> {
  const distinct: string[] = [];
  const add = (text: string) => distinct.push(text) - 1;
  const addOnce = remembering(add);
  const places = texts.map((text) => (text.length > LONGEST_REPEATED ? add : addOnce)(text));
  const redacted = await redactEach(pantry, distinct, destination);
  return places.map((place) => redacted[place] ?? '');
}

export async function redactThoroughly(pantry: Pantry, text: string): Promise<string> {
  const [redacted = ''] = await redactAllThoroughly(pantry, [text]);
  return redacted;
}
