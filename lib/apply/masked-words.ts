// A journal may have lost denied words and passwords, which an undo must put back. They are still in the edited file.
import type { FileEdit } from '@/lib/base/files/edits';
import { readExact } from '@/lib/base/files/text';
import { literal } from '@/lib/base/regex';
import { SECRET } from '@/lib/core/privacy/rule';
import { redactSecrets } from '@/lib/core/privacy/secrets';

const PLACEHOLDER = /\[(?:redacted|secret)\]/g;
const isMasked = (text: string) => text.search(PLACEHOLDER) >= 0;

/** For each line of `text`, the words that its placeholders stand for, if `current` still has the line. */
function wordsByLine(text: string | null, current: string): (string[] | undefined)[] {
  const unused = current.split('\n');
  return (text ?? '').split('\n').map((line) => {
    if (!isMasked(line)) return undefined;
    const shape = new RegExp(`^${line.split(PLACEHOLDER).map(literal).join('(.+?)')}$`, 's');
    // Anything but a secret in a secret's place is an edit of the owner's, which an undo must not take for its own.
    const fits = (candidate: string) => !line.includes(SECRET) || redactSecrets(candidate).includes(SECRET);
    const place = unused.findIndex((candidate) => shape.test(candidate) && fits(candidate));
    return place < 0 ? undefined : shape.exec(unused.splice(place, 1).join(''))?.slice(1);
  });
}

function filled(text: string | null, words: (line: number) => string[] | undefined): string | null {
  const fill = (line: string, place: number) => {
    const left = [...(words(place) ?? [])];
    return line.replace(PLACEHOLDER, (placeholder) => left.shift() ?? placeholder);
  };
  return text?.split('\n').map(fill).join('\n') ?? null;
}

export function withMaskedWords(edit: FileEdit): FileEdit {
  if (!isMasked(`${edit.before}${edit.after}`)) return edit;
  const current = readExact(edit.file) ?? '';
  const [before, after] = [wordsByLine(edit.before, current), wordsByLine(edit.after, current)];
  return {
    ...edit,
    // A line that the edit lengthened starts with the same words.
    before: filled(edit.before, (line) => before[line] ?? after[line]),
    after: filled(edit.after, (line) => after[line]),
  };
}
