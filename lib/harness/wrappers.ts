// Editors, wrapper apps and hooks put tagged blocks around what the owner typed, in any harness.
import { isEnveloped, withoutBriefings } from './envelopes';

/** Tags that are never the owner's, wherever they stand. */
const INJECTED_TAG = /^(ide[_-].+|system[_-].+|.+[_-](hook|context|instructions?|reminder|notification))$/i;
const OPENING_TAG = /<([a-z][a-z0-9]*[_-][\w-]{1,60})(?:\s[^<>]{0,500})?>/gi;

/** An app may name its block anything. It has no HTML name, and stands on lines of its own above the typed text. */
const PREAMBLE = /^(?:<([a-z]+(?:_[a-z]+)+)(?:\s[^<>]{0,500})?>[\s\S]*?<\/\1>[ \t\r]*\n\s*(?=\S))+/;

/** What is left around blocks that were cut out. */
export function joinedAround(parts: readonly string[]): string {
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n');
}

/**
 * The text without blocks that have a well-known kind of tag, or one named in `tags`. Other markup stays, since people
 * type HTML and XML. So does a tag that is never closed, or is quoted as code.
 */
export function withoutKnownBlocks(text: string, tags: readonly string[] = []): string {
  if (!text.includes('</')) return text.trim();
  const kept: string[] = [];
  const unclosed = new Set<string>();
  let position = 0;
  for (const { 0: opening, 1: tag = '', index } of text.matchAll(OPENING_TAG)) {
    if (index < position || text[index - 1] === '`' || unclosed.has(tag)) continue;
    if (!INJECTED_TAG.test(tag) && !tags.includes(tag)) continue;
    const closing = text.indexOf(`</${tag}>`, index + opening.length);
    if (closing === -1) {
      unclosed.add(tag);
      continue;
    }
    kept.push(text.slice(position, index));
    position = closing + `</${tag}>`.length;
  }
  kept.push(text.slice(position));
  return joinedAround(kept);
}

/** The owner's words in a message: without known blocks, and without what has the shape of an app's or a harness's. */
export function withoutWrappers(text: string, tags: readonly string[] = []): string {
  if (isEnveloped(text)) return '';
  const rest = withoutKnownBlocks(text, tags);
  return isEnveloped(rest) ? '' : withoutBriefings(rest.replace(PREAMBLE, ''));
}
