import fs from 'node:fs';
import { isScalar } from 'yaml';
import { PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import { type MarkdownFile, parseMarkdown } from '@/lib/base/files/front-matter';
import { readForEditing, readText, savedLike } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { frontMatterAsMeant, keepAsTyped, readAsTyped } from './as-typed';
import type { Lesson } from './lesson';
import { splitEntries } from './lesson-file';

/** An edit to `text` that keeps the file's byte order mark and line ends. */
export function editText(file: string, text: string): FileEdit {
  const before = readForEditing(file);
  return { file, before, after: savedLike(before, text) };
}

export type Change = (markdown: MarkdownFile) => void;

function withChange(typed: string, file: string, change: Change): string {
  const source = frontMatterAsMeant(typed);
  const markdown = parseMarkdown(source, file);
  const { frontMatter } = markdown;
  const print = () => frontMatter.toString({ lineWidth: 0, flowCollectionPadding: false });
  readAsTyped(frontMatter);
  const before = print();
  const values = Object.keys(frontMatter.toJS() ?? {}).map((key) => ({ key, old: frontMatter.get(key, true) }));
  change(markdown);
  for (const { key, old } of values) {
    const value = frontMatter.get(key, true);
    if (isScalar(old) && isScalar(value)) value.comment = old.comment;
  }
  return `---\n${keepAsTyped(splitFrontMatter(source).yaml, before, print())}---\n${markdown.body}`;
}

/** Changes one lesson in its file. Its text, comments and unknown keys stay, as do its neighbours in a library's file. */
export function editLesson(lesson: Lesson, change: Change): FileEdit {
  if (lesson.origin === 'inline') {
    throw new PantryError('refused', `${lesson.id} is an entry of ${lesson.file}, which is yours. Edit it there.`);
  }
  const entries = splitEntries(readText(lesson.file) ?? '', lesson.origin);
  const source = entries[lesson.entry];
  if (!source) throw new PantryError('conflict', `${lesson.file} has changed since it was read. Try again.`);
  return editText(lesson.file, entries.with(lesson.entry, withChange(source, lesson.file, change)).join(''));
}

/** Makes the edits in order. To move a file, put its new place first. */
export function writeEdits(edits: readonly FileEdit[]): void {
  for (const { file, after } of edits) {
    if (after === null) fs.rmSync(file, { force: true });
    else writeFile(file, after);
  }
}
