import path from 'node:path';
import { editTo, type FileEdit } from '@/lib/base/files/edits';
import { parseMarkdown } from '@/lib/base/files/front-matter';
import { readText } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { regenerateIndexes } from '../files/generate';
import { readKnowledge } from '../files/load';
import { Reader } from '../files/reader';

/** The keys that a clean-up refreshes. */
const COUNTERS = ['fired', 'helped', 'logged'];

function withoutCounters(text: string, file: string): string {
  const { frontMatter, body } = parseMarkdown(text, file);
  for (const key of COUNTERS) frontMatter.delete(key);
  return JSON.stringify([frontMatter, body]);
}

/**
 * For undoing an applied proposal: the edits that remove its lesson and regenerate the index and triggers without
 * it. Later lessons and clean-ups change these files, which is no edit of the owner's to protect. There are none if
 * the lesson has changed in more than its counters.
 */
export function lessonUndoEdits(
  pantry: Pantry,
  { id, project }: Pick<Proposal, 'id' | 'project'>,
  applied: readonly FileEdit[],
): FileEdit[] {
  const root = project ?? pantry.userHome;
  const lessons = readKnowledge(new Reader(), root, 'project');
  const lesson = lessons.find(({ proposal }) => proposal === id);
  if (!lesson) return [];
  const { file } = lesson;
  const written = applied.find((edit) => path.basename(edit.file) === path.basename(file))?.after;
  const isUnchanged = written && withoutCounters(written, file) === withoutCounters(readText(file) ?? '', file);
  const others = lessons.filter((other) => other !== lesson);
  return isUnchanged ? [editTo(file, null), ...regenerateIndexes(root, others)] : [];
}
