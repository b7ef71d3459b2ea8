// A root is the editor's folder, which has the database, or Cursor's own, which has the transcripts.
import path from 'node:path';
import { listFolder } from '@/lib/base/files/text';
import { editorFolder } from '@/lib/harness/editors';
import type { Machine } from '@/lib/harness/harness';

export const DATABASE = 'state.vscdb';
const TRANSCRIPTS = 'agent-transcripts';

export const editorRoot = (machine: Machine) => editorFolder(machine, 'Cursor');
export const databaseIn = (root: string) => path.join(root, 'globalStorage', DATABASE);

/** One for each project, whether or not it exists. */
export function transcriptFolders(root: string): string[] {
  const projects = path.join(root, 'projects');
  return listFolder(projects).map((slug) => path.join(projects, slug, TRANSCRIPTS));
}

/** Where a transcript lies: `<project>/agent-transcripts/[<chat>/[subagents/]]<id>.<jsonl or txt>`. */
export function placeOf(file: string) {
  const parts = file.split(path.sep);
  const project = parts.slice(0, parts.lastIndexOf(TRANSCRIPTS)).join(path.sep);
  return { project, id: path.parse(file).name, parent: parts.at(-2) === 'subagents' ? parts.at(-3) : undefined };
}
