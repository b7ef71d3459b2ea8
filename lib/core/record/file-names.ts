import path from 'node:path';
import type { ProjectSettings } from '../config/project-settings';

/** In a checkout's `signals` and `plans`, for what git must not see although it sees those folders. */
export const ASIDE = '.private';

export const LEDGER_NAME = /^\d{4}-\d\d-\d\d-[\w-]+\.jsonl$/;
export const PROPOSAL_NAME = /^[a-z][a-z0-9-]*-[0-9a-f]{8}\.md$/;
const LOG_NAME = /^(outcomes\.jsonl|firings\.jsonl)$/;
const SESSION_PLAN_NAME = /^chat-\d{4}-\d\d-\d\d-[\w-]+\.(md|jsonl)$/;

/**
 * Whether a path from git (relative, with forward slashes) is one of the record's own files. It goes by name,
 * since the project may keep real work in the same folders.
 */
export function isRecordFile(file: string, { signals, plans }: ProjectSettings['record']): boolean {
  const { dir, base } = path.posix.parse(file.replace(`/${ASIDE}/`, '/'));
  const isIn = (...folder: string[]) =>
    path.posix.join(dir, '.') === path.posix.join(...folder, '.').replaceAll('\\', '/');
  if (base === '.gitattributes') return isIn(signals) || isIn(plans);
  if (isIn(signals) && (LEDGER_NAME.test(base) || LOG_NAME.test(base))) return true;
  return (isIn(plans) && SESSION_PLAN_NAME.test(base)) || (isIn(plans, 'proposed') && PROPOSAL_NAME.test(base));
}

/** A path as a line of a `.gitignore` at the top of `project`. */
export function ignorePattern(project: string, file: string): string {
  const relative = path.relative(project, file).split(path.sep).join('/');
  return relative === '' ? '' : `/${relative.replace(/[\\*?[\]]/g, '\\$&')}`;
}
