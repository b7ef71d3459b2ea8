import { isSeq, parseDocument, stringify } from 'yaml';
import { PantryError } from '@/lib/base/errors';
import { type Entry, markedBlock } from '@/lib/setup/connect/entries';

/** DSH's own template is comments and an empty list, which a row cannot follow. */
const EMPTY_LIST = /^\[\][ \t]*(\n|$)/m;

/** An unknown tag such as `!!js` is only a warning. */
function parseRows(text: string, file: string): unknown {
  const { errors, contents } = parseDocument(text);
  const [error] = errors;
  if (!error) return contents;
  const cause = error.message.split(' at line ')[0];
  throw new PantryError('invalid', `${file}, line ${error.linePos?.[0].line ?? 1}: ${cause}. Fix the YAML there.`);
}

/** Rows inserted at the end of a `cordis.patch.yml`. The rest of the file is never rewritten. */
export function insertedRows(file: string, rows: object[]): Entry {
  const block = markedBlock(
    '# >>> pantry-signals',
    stringify([{ insert: rows }], { lineWidth: 0 }),
    '# <<< pantry-signals',
  );
  return {
    add(text) {
      parseRows(text, file);
      const result = block.add(text.replace(EMPTY_LIST, ''));
      const { errors, contents } = parseDocument(result);
      if (errors.length === 0 && isSeq(contents)) return result;
      throw new PantryError(
        'invalid',
        `${file}, line 1: expected a list, with each entry on a line that starts with "- ".`,
      );
    },
    remove(text) {
      parseRows(text, file);
      const rest = block.remove(text);
      // DSH does not boot from a patch file that holds only comments.
      return rest !== text && rest.trim() !== '' && parseRows(rest, file) === null ? `${rest}[]\n` : rest;
    },
  };
}
