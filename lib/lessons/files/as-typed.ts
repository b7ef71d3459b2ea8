// YAML that people type, read as they meant it and written back as they left it.
import { type Document, Scalar, visit } from 'yaml';

/** Takes an unquoted `*.sql` for a glob and not for an alias, and `1.10` or `0042` for text and not for a number. */
export function readAsTyped(document: Document): void {
  visit(document, {
    Alias: (_, alias) => (alias.resolve(document) ? undefined : new Scalar(`*${alias.source}`)),
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && scalar.source !== String(scalar.value)) scalar.value = scalar.source;
    },
  });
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
