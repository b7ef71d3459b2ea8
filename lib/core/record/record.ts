import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { orReport, type Problem, systemCode } from '@/lib/base/errors';
import { createJson } from '@/lib/base/files/create';
import { readJson } from '@/lib/base/files/jsonc';
import { safeName } from '@/lib/base/files/names';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { writeFile, writeJson } from '@/lib/base/files/write';
import { utcDate } from '@/lib/base/time';
import { loadProjectSettings } from '../config/project-settings';
import { homePath, type Pantry } from '../pantry/pantry';
import { type Connection, connectionFile, readConnection } from '../projects/connection';
import { projectFolderName } from '../projects/folder-name';
import { type Location, locateProject, worktreesOf } from '../projects/locate';
import { ASIDE, ignorePattern } from './file-names';
import { uniteLines } from './move';
import { isRecordTracked } from './tracked';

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

/** A private record that git has come to track goes on beside it, from the very next write. */
function untrackedRecord(location: Location, usual: RecordFolders, connection: Connection): RecordFolders {
  const aside = asideOf(usual);
  const folders = [aside.signals, aside.plans];
  try {
    // The first release's list of what git is to ignore lacks them.
    const patterns = folders.map((folder) => `${ignorePattern(location.checkout, folder)}/`);
    uniteLines(path.join(location.gitDir ?? '', 'info', 'exclude'), patterns);
    writeJson(connectionFile(location), { v: FORMAT_VERSION, ...connection, aside: true });
  } catch (error) {
    if (!systemCode(error)) throw error;
    // A sandbox lets nothing write to git's own folder.
    for (const folder of folders) writeFile(path.join(folder, '.gitignore'), '*\n');
  }
  return aside;
}

function connectedRecord(pantry: Pantry, location: Location, connection: Connection | null): RecordFolders {
  const usual = usualRecord(pantry, location);
  if (connection?.aside) return asideOf(usual);
  if (connection?.private && isRecordTracked(pantry, location)) return untrackedRecord(location, usual, connection);
  return { ...usual, isShared: connection?.private === false };
}

/** Where the record is written in a checkout. */
export function checkoutRecord(pantry: Pantry, place: Checkout | Location): RecordFolders {
  const location = 'gitDir' in place ? place : { ...locateProject(place.checkout), ...place };
  return connectedRecord(pantry, location, readConnection(location));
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
    return orReport(problems, file, () => readJson(file, projectFileSchema))?.path ?? [];
  });
}

/** Every record on this machine. One that cannot be read goes to `problems`. */
export function allRecords(pantry: Pantry, problems: Problem[] = []): RecordFolders[] {
  const ofProjects = recordedProjects(pantry, problems).flatMap(
    (project) => orReport(problems, project, () => recordsOfProject(pantry, project)) ?? [homeRecord(pantry, project)],
  );
  return [homeRecord(pantry, null), ...ofProjects];
}

/** `<date>-<session>`: the stem that a session's ledger and plan share. */
export function sessionStem(session: string, startedAt: number): string {
  return `${utcDate(startedAt)}-${safeName(session)}`;
}
