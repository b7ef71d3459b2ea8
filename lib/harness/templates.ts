// Some harnesses store a custom command only as its expanded template, which would pass for a repeated request.

import path from 'node:path';
import { readText } from '@/lib/base/files/text';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { findFiles } from './discover';

/** A shorter template, such as "Review $ARGUMENTS", would claim prompts that the owner did type. */
const MIN_WORDS = 4;

export interface Template {
  name: string;
  /** The fixed text around the placeholders, with white space folded. */
  pieces: string[];
}

const fold = (text: string) => text.replace(/\s+/g, ' ').trim();

/** `placeholder` must have no capturing group. */
export function templatesOf(name: string, body: string, placeholder: RegExp): Template[] {
  const pieces = body.split(placeholder).map(fold);
  if (fold(pieces.join(' ')).split(' ').length < MIN_WORDS) return [];
  // With no placeholder, the arguments follow the template.
  return [{ name, pieces: pieces.length === 1 ? [...pieces, ''] : pieces }];
}

interface TemplateFiles {
  extension: string;
  placeholder: RegExp;
  /** The template within a file. By default, what follows the front matter. */
  body?(text: string): string;
}

export function readTemplates(folder: string, { extension, placeholder, body }: TemplateFiles): Template[] {
  const { sources } = findFiles(folder, { depth: 3, matches: (name) => name.endsWith(extension) });
  return sources.flatMap(({ path: file }) => {
    const name = path.relative(folder, file).slice(0, -extension.length).split(path.sep).join(':');
    try {
      const text = readText(file) ?? '';
      return templatesOf(name, body ? body(text) : splitFrontMatter(text).body, placeholder);
    } catch {
      return []; // The harness cannot expand a command that does not read either.
    }
  });
}

/** What fills the gaps between `pieces`, or `null` if `text` was not made from them. */
function gapsIn(text: string, [first = '', ...rest]: string[]): string[] | null {
  if (!text.startsWith(first)) return null;
  const gaps: string[] = [];
  let position = first.length;
  for (const [index, piece] of rest.entries()) {
    const found = index === rest.length - 1 ? text.length - piece.length : text.indexOf(piece, position);
    if (found < position || !text.startsWith(piece, found)) return null;
    gaps.push(text.slice(position, found).trim());
    position = found + piece.length;
  }
  return gaps;
}

/** The command line that `text` was expanded from, or `text` itself if no template fits. */
export function unexpanded(text: string, templates: readonly Template[]): string {
  if (templates.length === 0) return text;
  const folded = fold(text);
  for (const { name, pieces } of templates) {
    const gaps = gapsIn(folded, pieces);
    if (gaps) return fold([`/${name}`, ...new Set(gaps)].join(' '));
  }
  return text;
}
