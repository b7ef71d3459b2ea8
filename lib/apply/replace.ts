// Replaces text in a file of the owner's, and takes such an edit back from among later ones.
import { applyPatch, structuredPatch } from 'diff';
import { PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import { readExact, withLineEndsOf } from '@/lib/base/files/text';
import { replacementIn } from '@/lib/signals/proposals/edit-draft';

/** The edit that a draft's diff asks for. Its old text must stand in the file exactly once. */
export function replacingEdit(file: string, draft: string): FileEdit {
  const before = readExact(file);
  const refuse = (why: string) =>
    new PantryError('refused', `${file} ${why}, so nothing was written. Edit the proposal's diff, or reject it.`);
  if (before === null) throw refuse('is gone');
  const replacement = replacementIn(draft);
  const [old, fresh] = [withLineEndsOf(before, replacement.before), withLineEndsOf(before, replacement.after)];
  if (fresh.includes(old) && before.includes(fresh)) return { file, before, after: before };
  const [head = '', tail, ...more] = old === '' ? [] : before.split(old);
  if (tail === undefined) throw refuse('no longer holds the text to be replaced');
  if (more.length > 0) throw refuse(`holds the text to be replaced ${more.length + 1} times`);
  const removesLines = fresh === '' && /(?:^|\n)$/.test(head);
  return { file, before, after: head + fresh + (removesLines ? tail.replace(/^\r?\n/, '') : tail) };
}

/** `current` without the edit, or `undefined` if the lines around the edit have changed since. */
export function withoutReplacement({ before, after }: FileEdit, current: string): string | undefined {
  if (before === null || after === null) return undefined;
  return applyPatch(current, structuredPatch('', '', after, before, '', '', { context: 1 })) || undefined;
}
