// YAML that people type, read as they meant it and written back as they left it.
import { type Document, Scalar, visit } from 'yaml';
import { splitFrontMatter } from '@/lib/base/markdown/split';

/** Takes an unquoted `*.sql` for a glob and not for an alias, and `1.10` or `0042` for text and not for a number. */
export function readAsTyped(document: Document): void {
  visit(document, {
    Alias: (_, alias) => (alias.resolve(document) ? undefined : new Scalar(`*${alias.source}`)),
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && scalar.source !== String(scalar.value)) scalar.value = scalar.source;
    },
  });
}

/** A value in straight quotes, which is left alone, or one that a word processor has put in curly ones. */
const QUOTED_VALUE =
  /(?<=(?:^\s*- |: |[[{,]) *)(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[“„](.*?)[”“]|‘(.*?)’)(?= *(?:$|[,\]}]| #))/gm;
const UNINDENTED_LISTS = /(?<=^triggers?: *\n)(?:(?:error|file|command|topic)s?:.*\n(?: *- .*\n)*)+/gim;

/** Undoes what copying from a page or a document does to YAML: curly quotes, hard spaces and a lost indent. */
export function asMeant(yaml: string): string {
  return yaml
    .replaceAll('\u00a0', ' ')
    .replace(QUOTED_VALUE, (whole, double?: string, single?: string) => {
      const inner = double ?? single;
      return inner === undefined ? whole : JSON.stringify(inner);
    })
    .replace(UNINDENTED_LISTS, (lists) => lists.replace(/^(?=.)/gm, '  '));
}

/** The same for a file's front matter. Its text stays as it is. */
export function frontMatterAsMeant(source: string): string {
  const { opening, yaml } = splitFrontMatter(source);
  return opening + asMeant(yaml) + source.slice(opening.length + yaml.length);
}

const splitByKey = (yaml: string) => yaml.split(/^(?=[\w"'])/m);
const firstWord = (block: string) => /^\S*/.exec(block)?.[0];

/**
 * `after`, with each top-level key that the edit left alone spaced and quoted as in `typed`. `before` and `after`
 * are how the YAML writer prints `typed` without the edit and with it.
 */
export function keepAsTyped(typed: string, before: string, after: string): string {
  const [own, printed] = [splitByKey(typed), splitByKey(before)];
  if (own.map(firstWord).join() !== printed.map(firstWord).join()) return after;
  return splitByKey(after)
    .map((block) => own[printed.indexOf(block)] ?? block)
    .join('');
}
