import fs from 'node:fs';
import path from 'node:path';
import { plainText, readExact } from '@/lib/base/files/text';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isRecordFile } from '@/lib/core/record/file-names';

export interface Doc {
  /** Relative to the project, with forward slashes. */
  path: string;
  text: string;
}

const DOC = /\.(md|mdx|rst|adoc)$/i;
/** These record the past, so they never go stale. */
const HISTORY = /(^|\/)(change(log|s)|history|news|releases?|adrs?|archived?|plans)[./]/i;
const RECORD =
  /(?:^|[/_.-])(?:specs?|rfcs?|proposals?|decisions?|research|reports?|reviews?|audits?|progress|retro\w*|post-?mortems?|blog|posts|\d{4}-?\d\d-?\d\d)[/_.-]/i;
const DATED_OPENING = /^\W*(?:date|status|created|decided|published)\W*:|^#.*\b\d{4}-\d\d-\d\d/im;
const OPENING_LENGTH = 600;
const NOT_OURS = /^(\.|node_modules$|vendor$|target$|dist$|build$|venv$|site-packages$)/;
const MAX_DEPTH = 4;
const MAX_FOLDERS = 1500;
const MAX_DOCS = 400;

function docPaths(project: string): string[] {
  const found: string[] = [];
  const folders = [''];
  // The list grows as it is walked, so the shallowest docs come first.
  for (const [visited, folder] of folders.entries()) {
    if (visited === MAX_FOLDERS || found.length >= MAX_DOCS) break;
    for (const entry of fs.readdirSync(path.join(project, folder), { withFileTypes: true })) {
      const file = path.posix.join(folder, entry.name);
      if (NOT_OURS.test(entry.name)) continue;
      if (entry.isFile() && DOC.test(file)) found.push(file);
      else if (entry.isDirectory() && file.split('/').length < MAX_DEPTH) folders.push(file);
    }
  }
  return found.sort();
}

/** A project's notes and docs as they are now, or `null` if that cannot be told. */
export function docsOf(pantry: Pantry, project: string): Doc[] | null {
  try {
    const { record } = loadProjectSettings(pantry.config, project);
    return docPaths(project)
      .filter((file) => !HISTORY.test(file) && !isRecordFile(file, record))
      .map((file) => ({ path: file, text: plainText(readExact(path.join(project, file)) ?? '') }));
  } catch {
    return null; // The project is gone, or is not ours to read.
  }
}

/** Whether a doc says how things stood on some day, which no later change makes false. */
export function isDatedRecord(doc: Doc): boolean {
  return RECORD.test(doc.path) || DATED_OPENING.test(doc.text.slice(0, OPENING_LENGTH));
}
