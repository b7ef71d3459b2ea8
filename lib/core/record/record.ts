import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { messageOf, type Problem } from '@/lib/base/errors';
import { createJson } from '@/lib/base/files/create';
import { readJson } from '@/lib/base/files/jsonc';
import { safeName } from '@/lib/base/files/names';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { utcDate } from '@/lib/base/time';
import { loadProjectSettings, type ProjectSettings } from '../config/project-settings';
import { homePath, type Pantry } from '../pantry/pantry';
import { type Connection, readConnection } from '../projects/connection';
import { projectFolderName } from '../projects/folder-name';
import { type Location, locateProject, worktreesOf } from '../projects/locate';

/** The folders that hold one project's signals and plans. */
export interface RecordFolders {
  /** `null` for patterns that span projects. */
  project: string | null;
  signals: string;
  plans: string;
  /** Files here may be published, so they hold no absolute path and nothing from another project. */
  inRepository: boolean;
  /** In a linked worktree, whose committed proposals are only older copies of the main checkout's. */
  inWorktree?: boolean;
  /** The owner lets git see it, so it gets no words from a pattern that is short of a proposal. */
  isShared?: boolean;
}

/** In a checkout's `signals` and `plans`, for what git must not see although it sees those folders. */
export const ASIDE = '.private';

const projectFileSchema = z.object({ path: z.string() });

function homeFolder({ home }: Pantry, project: string | null): string {
  return path.join(home, 'records', project === null ? 'user' : projectFolderName(project));
}

export function homeRecord(pantry: Pantry, project: string | null): RecordFolders {
  const folder = homeFolder(pantry, project);
  return { project, signals: path.join(folder, 'signals'), plans: path.join(folder, 'plans'), inRepository: false };
}

type Checkout = Pick<Location, 'project' | 'checkout'>;

export function usualRecord(pantry: Pantry, { project, checkout }: Checkout): RecordFolders {
  const { signals, plans } = loadProjectSettings(pantry.config, checkout).record;
  return {
    project,
    signals: path.join(checkout, signals),
    plans: path.join(checkout, plans),
    inRepository: true,
    inWorktree: checkout !== project,
  };
}

export function asideOf(usual: RecordFolders): RecordFolders {
  return { ...usual, signals: path.join(usual.signals, ASIDE), plans: path.join(usual.plans, ASIDE) };
}

function connectedRecord(pantry: Pantry, place: Checkout, connection: Connection | null): RecordFolders {
  const usual = usualRecord(pantry, place);
  return connection?.aside ? asideOf(usual) : { ...usual, isShared: connection?.private === false };
}

/** Where the record is written in a checkout. */
export function checkoutRecord(pantry: Pantry, place: Checkout | Location): RecordFolders {
  return connectedRecord(pantry, place, readConnection('gitDir' in place ? place : locateProject(place.checkout)));
}

/** Where it is read in a checkout. What was set aside is the later, and comes first. */
export function checkoutRecords(pantry: Pantry, place: Checkout): RecordFolders[] {
  const usual = usualRecord(pantry, place);
  const aside = asideOf(usual);
  return existsSync(aside.signals) || existsSync(aside.plans) ? [aside, usual] : [usual];
}

/** Notes the project in the data folder, which is how its record is found again. */
export function registerProject(pantry: Pantry, project: string): void {
  const file = path.join(homeFolder(pantry, project), 'project.json');
  if (statIfExists(file)) return;
  homePath(pantry);
  createJson(file, { v: FORMAT_VERSION, path: project });
}

/**
 * The record to write to from a checkout: its own after `init` (a sandbox may allow nothing else), and until then
 * the project's record in the data folder.
 */
export function recordAt(pantry: Pantry, location: Location): RecordFolders {
  const connection = readConnection(location);
  if (connection) return connectedRecord(pantry, location, connection);
  registerProject(pantry, location.project);
  return homeRecord(pantry, location.project);
}

/** The record that the harvest writes to: in the main checkout after `init`. */
export function recordFoldersOf(pantry: Pantry, project: string | null): RecordFolders {
  if (project === null) return homeRecord(pantry, null);
  registerProject(pantry, project);
  const location = locateProject(project);
  return location.project === project ? recordAt(pantry, location) : homeRecord(pantry, project);
}

/** Every place where the project may have record files: the data folder and, if it ever opted in, each checkout. */
export function recordsOfProject(pantry: Pantry, project: string): RecordFolders[] {
  const location = locateProject(project);
  const wasConnected = statIfExists(path.join(homeFolder(pantry, project), 'was-connected')) !== null;
  const inCheckouts = location.project === project && (wasConnected || readConnection(location) !== null);
  const checkouts = inCheckouts ? [project, ...worktreesOf(location)] : [];
  return [
    homeRecord(pantry, project),
    ...checkouts.flatMap((checkout) => checkoutRecords(pantry, { project, checkout })),
  ];
}

/** For `uninstall`, which leaves the record in the repository: it is still read there, though no longer written. */
export function keepReadingCheckouts(pantry: Pantry, project: string): void {
  registerProject(pantry, project);
  createJson(path.join(homeFolder(pantry, project), 'was-connected'), { v: FORMAT_VERSION });
}

/** The projects that have a record. One that cannot be read goes to `problems`. */
export function recordedProjects(pantry: Pantry, problems: Problem[] = []): string[] {
  const folder = path.join(pantry.home, 'records');
  return listFolder(folder).flatMap((name) => {
    const file = path.join(folder, name, 'project.json');
    try {
      return readJson(file, projectFileSchema)?.path ?? [];
    } catch (error) {
      problems.push({ path: file, reason: messageOf(error) });
      return [];
    }
  });
}

/** Every record on this machine. One that cannot be read goes to `problems`. */
export function allRecords(pantry: Pantry, problems: Problem[] = []): RecordFolders[] {
  const ofProjects = recordedProjects(pantry, problems).flatMap((project) => {
    try {
      return recordsOfProject(pantry, project);
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
      return [homeRecord(pantry, project)];
    }
  });
  return [homeRecord(pantry, null), ...ofProjects];
}

/** `<date>-<session>`: the stem that a session's ledger and plan share. */
export function sessionStem(session: string, startedAt: number): string {
  return `${utcDate(startedAt)}-${safeName(session)}`;
}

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
