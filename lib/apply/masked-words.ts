// A journal keeps no denied word, yet an undo must put back the owner's own. They are still in the file that was edited.
import type { FileEdit } from '@/lib/base/files/edits';
import { readExact } from '@/lib/base/files/text';
import { literal } from '@/lib/base/regex';

const REDACTED = '[redacted]';

/** For each line of `text`, the words that its placeholders stand for, if `current` still has the line. */
function wordsByLine(text: string | null, current: string): (string[] | undefined)[] {
  const unused = current.split('\n');
  return (text ?? '').split('\n').map((line) => {
    if (!line.includes(REDACTED)) return undefined;
    const shape = new RegExp(`^${line.split(REDACTED).map(literal).join('(.+?)')}$`, 's');
    const place = unused.findIndex((candidate) => shape.test(candidate));
    return place < 0 ? undefined : shape.exec(unused.splice(place, 1).join(''))?.slice(1);
  });
}

function filled(text: string | null, words: (line: number) => string[] | undefined): string | null {
  const fill = (line: string, place: number) => {
    const left = [...(words(place) ?? [])];
    return line.replaceAll(REDACTED, () => left.shift() ?? REDACTED);
  };
  return text?.split('\n').map(fill).join('\n') ?? null;
}

export function withDeniedWords(edit: FileEdit): FileEdit {
  if (!`${edit.before}${edit.after}`.includes(REDACTED)) return edit;
  const current = readExact(edit.file) ?? '';
  const [before, after] = [wordsByLine(edit.before, current), wordsByLine(edit.after, current)];
  return {
    ...edit,
    // A line that the edit lengthened starts with the same words.
    before: filled(edit.before, (line) => before[line] ?? after[line]),
    after: filled(edit.after, (line) => after[line]),
  };
}
