import { createTwoFilesPatch } from 'diff';
import { readExact } from './text';

/** A change to one file, worked out and not yet made. `null` stands for "no such file". */
export interface FileEdit {
  /** Absolute. */
  file: string;
  /** Exactly as on disk, byte order mark and line ends included. */
  before: string | null;
  after: string | null;
}

export function editTo(file: string, after: string | null): FileEdit {
  return { file, before: readExact(file), after };
}

/** A unified diff, with the file shown as `name`. */
export function diffOf({ before, after }: FileEdit, name: string): string {
  const patch = createTwoFilesPatch(
    before === null ? '/dev/null' : name,
    after === null ? '/dev/null' : name,
    before ?? '',
    after ?? '',
  );
  return patch.slice(patch.indexOf('--- '));
}
