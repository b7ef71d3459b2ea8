import { Document } from 'yaml';
import { unique } from '@/lib/base/collections';
import { formatMarkdown } from '@/lib/base/files/front-matter';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, readText, statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import { iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { checkoutRecord } from '@/lib/core/record/record';
import type { LessonStatus, LessonType, TriggerLists } from '../files/lesson';
import { lessonPlaces } from '../files/places';
import { firingsFile } from '../fire/fire';

export interface LessonDraft {
  type: LessonType;
  status: LessonStatus;
  scope: string;
  triggers: TriggerLists;
  evidence: string[];
  text: string;
  proposal?: string;
  session?: string;
}

export function formatLesson(id: string, { text, proposal, session, ...fields }: LessonDraft, created: number): string {
  const keys = { id, ...fields, created: iso(created), fired: 0, helped: 0, proposal, session, v: FORMAT_VERSION };
  return formatMarkdown({ frontMatter: new Document(keys), body: `${text.trim()}\n` });
}

const textOf = (file: string) => (statIfExists(file)?.isFile() ? readText(file) : null) ?? '';

/** Every text under an `.ai` folder that may name a lesson. */
function namesUnder(root: string): string[] {
  const { knowledge, archive, index, triggers } = lessonPlaces(root);
  return [...listFolder(knowledge), ...listFolder(archive), textOf(index), textOf(triggers)];
}

function namesInProject(pantry: Pantry, root: string): string[] {
  const location = locateProject(root);
  const onBranches = [
    'log',
    '--all',
    '--format=',
    '--name-only',
    '--diff-filter=A',
    '--',
    '.ai/knowledge',
    '.ai/archive',
  ];
  const committed = (location.gitDir && gitSync({ cwd: root, env: pantry.env }, onBranches)) ?? '';
  const inCheckouts = unique([root, location.project, ...worktreesOf(location)]).flatMap((checkout) => {
    const log = textOf(firingsFile(checkoutRecord(pantry, { ...location, checkout })));
    return [...namesUnder(checkout), ...(log.match(/"lesson":"[^"]*"/g) ?? [])];
  });
  return [committed, ...inCheckouts];
}

/**
 * The next free id: `K-0001` in a project, `U-0001` in the owner's home. Archived lessons, deleted ones that fired,
 * and other worktrees and branches count, so that an id never inherits firings and two branches do not pick the same one.
 */
export function nextLessonId(pantry: Pantry, root: string, taken: readonly string[]): string {
  const prefix = root === pantry.userHome ? 'U' : 'K';
  const names = [...taken, ...(prefix === 'U' ? namesUnder(root) : namesInProject(pantry, root))].join('\n');
  const numbers = [...names.matchAll(/\b([KU])-(\d{1,6})\b/gi)]
    .filter(([, letter]) => letter?.toUpperCase() === prefix)
    .map(([, , digits]) => Number(digits));
  const highest = numbers.reduce((a, b) => Math.max(a, b), 0);
  return `${prefix}-${String(highest + 1).padStart(4, '0')}`;
}
