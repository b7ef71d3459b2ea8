import fs from 'node:fs';
import path from 'node:path';
import { and, gt, inArray } from 'drizzle-orm';
import { events, sessions } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { HEADS } from '@/lib/base/git/refs';
import { git } from '@/lib/base/git/run';
import { DAY } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { redactText } from '@/lib/core/privacy/redact';
import { realPath } from '@/lib/core/projects/locate';
import { cloneOfSession } from '@/lib/history/sessions/clone';
import { loadLeftOut } from '@/lib/history/sessions/left-out';
import { type Running, readRunning } from './running';
import type { Site } from './site';

const WEEK = 7 * DAY;

/** Where sessions have been lately, and what is running now. */
export interface Usage {
  running: Running;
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

export async function readUsage(site: Site): Promise<Usage> {
  return { ...(await readVisits(site)), running: await readRunning(site) };
}

async function readVisits({ pantry, readSessions }: Site): Promise<Omit<Usage, 'running'>> {
  const yesterday = pantry.now() - DAY;
  try {
    const problem = (await readSessions()).find((each) => mayHideSession(each, yesterday));
    const db = openIndex(pantry);
    const visits = db
      .select({ cwd: sessions.cwd, project: cloneOfSession, lastAt: sessions.lastAt })
      .from(sessions)
      .where(gt(sessions.lastAt, pantry.now() - WEEK))
      .all();
    const subjects = db
      .select({ subject: events.subject })
      .from(events)
      .where(and(gt(events.at, yesterday), inArray(events.type, ['command', 'edit'])))
      .all()
      .map(({ subject }) => subject);
    return { visits, subjects, doubt: problem ? `${problem.path}: ${problem.reason}` : null };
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

/** Whether a command or an edited path leads into the worktree, from the main checkout or from a sibling. */
function leadsInto({ pantry, project }: Site, worktree: string): (subject: string) => boolean {
  const relative = path.relative(project, worktree).replaceAll(path.sep, '/');
  // A bare folder name is too common a word to stand for the worktree, unless it is plainly used as a path.
  const fromMain = relative.includes('/') ? [relative] : [`cd ${relative}`, `-C ${relative}`, `./${relative}`];
  const spellings = [worktree, redactText(pantry, worktree, 'index'), `../${path.basename(worktree)}`, ...fromMain];
  return (subject) => subject.startsWith(`${relative}/`) || spellings.some((spelling) => mentions(subject, spelling));
}

export function usedToday(site: Site, { visits, subjects }: Usage, worktree: string): boolean {
  const today = visits.filter(({ lastAt }) => lastAt > site.pantry.now() - DAY);
  return today.some(({ cwd }) => cwd && isInside(worktree, realPath(cwd))) || subjects.some(leadsInto(site, worktree));
}

/** Why the sessions in a checkout may not all be known, or `null` if they are. */
export function doubtAbout({ pantry, project }: Site, { doubt }: Usage, checkout: string): string | null {
  if (doubt !== null) return doubt;
  const isUnread = loadLeftOut(pantry)({ id: '', parent: null, project, cwd: checkout });
  return isUnread ? 'its sessions are excluded or forgotten, so they are not read' : null;
}

/** By a session or a commit. In doubt, it was. */
export async function usedThisWeek(site: Site, usage: Usage): Promise<boolean> {
  if (doubtAbout(site, usage, site.project) !== null) return true;
  if (usage.visits.some(({ project }) => project === site.project)) return true;
  const newest = ['for-each-ref', '--count=1', '--sort=-committerdate', '--format=%(committerdate:unix)', HEADS];
  return Number(await git(site, newest)) * 1000 > site.pantry.now() - WEEK;
}
