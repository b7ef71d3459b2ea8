// A skill's description, which is all that a harness reads of it before choosing it.

import { isScalar, parseDocument } from 'yaml';
import { uniqueBy } from '@/lib/base/collections';
import { oneLine } from '@/lib/base/files/markdown';
import { splitFrontMatter } from '@/lib/base/markdown/split';

/** The Agent Skills format's limit. */
export const MAX_DESCRIPTION = 1024;
const PHRASINGS_USED = 5;
const ANY_OF = new Intl.ListFormat('en', { type: 'disjunction' });
/** The key with the indented lines that follow it, across blank ones. */
const ENTRY = /^description:.*(?:(?:\r?\n[ \t]*)*\r?\n[ \t]+\S.*)*/m;

/** Skill loaders refuse XML tags here. A lone bracket, as in "> 5", is none. */
export const withoutTags = (text: string) => oneLine(text).replace(/<([^\s<>][^<>]*)>/g, '[$1]');

export function whenToUse(asks: readonly string[]): string {
  const quoted = asks.map((ask) => `"${withoutTags(ask)}"`);
  return `Use when the user ${asks.length > 0 ? `says something like ${ANY_OF.format(quoted)}` : 'asks for this'}.`;
}

/** The phrasings that are worth adding to a description and that it has room for. */
export function phrasingsFor(description: string, phrasings: readonly string[], room: number): string[] {
  const [, ...others] = uniqueBy([description, ...phrasings], (text) => text.toLowerCase().replace(/[.。]$/, ''));
  // One word, such as "Review", would call the skill up for unrelated work.
  const asks = others.filter((ask) => !/^\w*$/.test(ask)).slice(0, PHRASINGS_USED);
  while (asks.length > 0 && whenToUse(asks).length > room) asks.pop();
  return asks;
}

export const asSentence = (text: string) => (/[.。!?！？]$|^$/.test(text) ? text : `${text}.`);

export interface Description {
  text: string;
  /** The whole file with one line of text added to the description, and every other byte as it was. */
  adding(addition: string): string;
}

/** The description in a skill's or command's file, or `null` if its front matter has none. */
export function findDescription(file: string): Description | null {
  const { opening, yaml } = splitFrontMatter(file);
  const found = (opening + yaml).match(ENTRY);
  if (!found) return null;
  const { 0: entry, index = 0 } = found;
  const replacing = (next: string) => file.slice(0, index) + next + file.slice(index + entry.length);
  // Many descriptions hold a bare colon, which is not valid YAML and which harnesses read all the same.
  const parsed = parseDocument(entry);
  const node = parsed.get('description', true);
  // To YAML, "rule #3 applies" ends in a comment. Its author meant one sentence, which nothing may be put into.
  const isCutAtHash = isScalar(node) && node.type === 'PLAIN' && /^[ \t]+#\S/.test(entry.slice(node.range?.[1]));
  const scalar = parsed.errors.length === 0 && isScalar(node) && !isCutAtHash ? node : null;
  const text = scalar ? String(scalar.value ?? '').trim() : oneLine(entry.replace('description:', ''));

  const blockIndent = entry.match(/^description:[ \t]*[|>].*(?:\r?\n[ \t]*)*?(\r?\n[ \t]+)\S/)?.[1];
  if (blockIndent) return { text, adding: (addition) => replacing(entry + blockIndent + addition) };
  const comment = entry.slice(scalar?.range?.[1] ?? entry.length);
  return {
    text,
    adding: (addition) =>
      replacing(`description: ${JSON.stringify(`${asSentence(text)} ${addition}`.trim())}${comment}`),
  };
}
