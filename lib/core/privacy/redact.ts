import { literal } from '@/lib/base/regex';
import type { Pantry } from '../pantry/pantry';
import { redactPersonal } from './personal';
import type { Destination } from './rule';
import { redactSecrets } from './secrets';

/** Scripts that put no spaces between words, or attach particles to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const PLACEHOLDER = /\[(?:redacted|secret|email|phone|id|name)\]/;
const denyPatterns = new WeakMap<readonly string[], RegExp>();

function denyPattern(phrases: readonly string[]): RegExp {
  const sources = phrases
    .map((phrase) => phrase.trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((phrase) => {
      const source = phrase
        .split(/[\s_-]+/)
        .map(literal)
        .join('[\\s_-]{0,3}');
      // A long phrase also counts inside a word or an identifier, where a short one would be there by chance.
      const isShort = phrase.length < 5 && !UNSPACED.test(phrase);
      return isShort ? `(?<![\\p{sc=Latin}\\d])${source}(?![\\p{sc=Latin}\\d])` : source;
    });
  return new RegExp([PLACEHOLDER.source, ...sources].join('|'), 'giu');
}

/** Text without the words and phrases on the owner's deny list. */
export function redactDenied({ config: { deny } }: Pantry, text: string): string {
  if (deny.length === 0) return text;
  const pattern = denyPatterns.get(deny) ?? denyPattern(deny);
  denyPatterns.set(deny, pattern);
  return text.replace(pattern, (match) => (/^[\s_-]*$/.test(match) || PLACEHOLDER.test(match) ? match : '[redacted]'));
}

/** For a redacted path or glob, which would match nothing with a placeholder in it. */
export function withWildcards(redacted: string): string {
  return redacted.replace(/\[(?:redacted|secret)\]/g, '*');
}

function redactOwnHome({ userHome }: Pantry, text: string): string {
  if (userHome.length < 4 || !text.includes(userHome)) return text;
  return text.replace(new RegExp(`(?<![\\w.])${literal(userHome)}(?![\\w-]|\\.\\w)`, 'g'), '~');
}

/** All that `redactText` does after the secrets. It comes second, since it could break a secret up and hide it. */
export function redactDetails(pantry: Pantry, text: string): string {
  return redactDenied(pantry, redactPersonal(redactOwnHome(pantry, text)));
}

/**
 * Text without secrets, contact details, home paths or the owner's denied words. Light enough for a hook. All that
 * leaves the index, for a file, an export or a model, goes through here again: it is stricter than the ingest.
 */
export function redactText(pantry: Pantry, text: string, destination: Destination = 'outside'): string {
  return redactDetails(pantry, redactSecrets(text, destination));
}
