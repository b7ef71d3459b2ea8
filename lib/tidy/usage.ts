import fs from 'node:fs';
import path from 'node:path';
import { and, gt, inArray } from 'drizzle-orm';
import { events, sessions } from '@/db/schema';
import { isMarked } from '../config/config';
import { messageOf, type Problem } from '../errors/errors';
import { isInside } from '../files/names';
import { statIfExists } from '../files/text';
import { HEADS } from '../git/refs';
import { git } from '../git/run';
import { openIndex } from '../pantry/index-db';
import { DAY } from '../pantry/time';
import { redactText } from '../privacy/redact';
import type { Site } from './site';

const WEEK = 7 * DAY;

/** Where sessions have been lately. */
export interface Usage {
  /** The last week's sessions. */
  visits: { cwd: string | null; project: string | null; lastAt: number }[];
  /** The last day's commands and edited paths, redacted. A session can work far from where it began. */
  subjects: string[];
  /** Why the above may be incomplete. */
  doubt: string | null;
}

/** Damage in a transcript that has not been written to for a day cannot hide a session of the last day. */
function mayHideSession({ path: file }: Problem, since: number): boolean {
  try {
    const stats = fs.statSync(file);
    return !stats.isFile() || stats.mtimeMs > since;
  } catch {
    return true;
  }
}

export async function readUsage({ pantry, project, readSessions }: Site): Promise<Usage> {
  const yesterday = pantry.now() - DAY;
  try {
    const problem = (await readSessions()).find((each) => mayHideSession(each, yesterday));
    const db = openIndex(pantry);
    const visits = db
      .select({ cwd: sessions.cwd, project: sessions.project, lastAt: sessions.lastAt })
      .from(sessions)
      .where(gt(sessions.lastAt, pantry.now() - WEEK))
      .all();
    const subjects = db
      .select({ subject: events.subject })
      .from(events)
      .where(and(gt(events.at, yesterday), inArray(events.type, ['command', 'edit'])))
      .all()
      .map(({ subject }) => subject);
    const unread = isMarked(pantry, project, 'excluded')
      ? 'the project is excluded, so its sessions are not read'
      : null;
    return { visits, subjects, doubt: unread ?? (problem ? `${problem.path}: ${problem.reason}` : null) };
  } catch (error) {
    return { visits: [], subjects: [], doubt: messageOf(error) };
  }
}

function mentions(subject: string, folder: string): boolean {
  return subject
    .split(folder)
    .slice(1)
    .some((rest) => !/^[\w.-]/.test(rest));
}

export function usedToday({ pantry, project }: Site, { visits, subjects }: Usage, worktree: string): boolean {
  const real = (folder: string) => (statIfExists(folder) ? fs.realpathSync.native(folder) : folder);
  if (visits.some(({ cwd, lastAt }) => cwd && lastAt > pantry.now() - DAY && isInside(worktree, real(cwd))))
    return true;
  const relative = path.relative(project, worktree);
  // A bare folder name is too common a word to stand for the worktree.
  const spellings = [worktree, redactText(pantry, worktree), ...(relative.includes(path.sep) ? [relative] : [])];
  return subjects.some((subject) => spellings.some((spelling) => mentions(subject, spelling)));
}

/** By a session or a commit. In doubt, it was. */
export async function usedThisWeek(site: Site, { visits, doubt }: Usage): Promise<boolean> {
  if (doubt !== null || visits.some(({ project }) => project === site.project)) return true;
  const newest = ['for-each-ref', '--count=1', '--sort=-committerdate', '--format=%(committerdate:unix)', HEADS];
  return Number(await git(site, newest)) * 1000 > site.pantry.now() - WEEK;
}
