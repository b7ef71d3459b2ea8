import fs from 'node:fs';
import path from 'node:path';
import { groupBy, unique, uniqueBy } from '@/lib/base/collections';
import { messageOf, PantryError, type Problem } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { statIfExists } from '@/lib/base/files/text';
import { identityOf } from '@/lib/core/pantry/identity';
import { addNotice } from '@/lib/core/pantry/notices';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { allRecords, type RecordFolders, recordFoldersOf } from '@/lib/core/record/record';
import { type Outcome, outcomeSchema, timeOf } from './outcome';

export const OUTCOME_LOG = 'outcomes.jsonl';

export interface OutcomeLog {
  /** The owner's lines, oldest first. A teammate's never enter. */
  outcomes: Outcome[];
  /** Lines that only a project's record has: they came by git from another of the owner's machines. */
  arrived: Outcome[];
  problems: Problem[];
}

export function inOrder(outcomes: readonly Outcome[]): Outcome[] {
  return uniqueBy(outcomes, ({ id }) => id).sort((a, b) => timeOf(a) - timeOf(b));
}

function readWholeLog(pantry: Pantry) {
  const log = readLines(path.join(pantry.home, OUTCOME_LOG), outcomeSchema);
  // Going on without a verdict would reopen its proposal and skew the scores.
  const newer = log.problems.find(({ code }) => code === 'newer-line');
  if (newer) throw new PantryError('newer-version', `${newer.path}, ${newer.reason}`);
  return log;
}

function readRecordLog(record: RecordFolders, problems: Problem[]): Outcome[] {
  const file = path.join(record.signals, OUTCOME_LOG);
  const { project } = record;
  try {
    const log = readLines(file, outcomeSchema);
    problems.push(...log.problems);
    return project === null ? log.lines : log.lines.map((line) => ({ ...line, project, projects: [project] }));
  } catch (error) {
    problems.push({ path: file, reason: messageOf(error) });
    return [];
  }
}

/** A line keeps the path that its project had: that of another clone, or the one before a rename. */
function underPresentPaths(pantry: Pantry, line: Outcome): Outcome {
  const clones = clonesOf(pantry);
  const projects = unique(line.projects.map((project) => clones.projectOf(project)));
  return { ...line, project: clones.projectOf(line.project), projects };
}

/** The union, by id, of the whole log in the data folder and each record's share of it. */
export function readOutcomeLog(pantry: Pantry, records = allRecords(pantry)): OutcomeLog {
  const { ownIds } = identityOf(pantry);
  const { lines, problems } = readWholeLog(pantry);
  const isOwn = ({ owner }: Outcome) => ownIds.includes(owner);
  const known = new Set(lines.map(({ id }) => id));
  const elsewhere = records.flatMap((record) => readRecordLog(record, problems));
  const arrived = inOrder(elsewhere.filter((line) => isOwn(line) && !known.has(line.id)));
  const outcomes = inOrder([...lines.filter(isOwn), ...arrived]).map((line) => underPresentPaths(pantry, line));
  return { outcomes, arrived, problems };
}

/** A repository holds no absolute path, so there a project goes by its folder's name. */
function forRecord(line: Outcome, { inRepository }: RecordFolders): object {
  return inRepository
    ? { ...line, project: undefined, projects: line.projects.map((project) => path.basename(project)) }
    : line;
}

/** Gives a project's record every line of its own that it lacks, which also mends an interrupted write. */
function shareWithRecord(pantry: Pantry, project: string | null, lines: Outcome[]): void {
  try {
    const record = recordFoldersOf(pantry, project);
    const file = path.join(record.signals, OUTCOME_LOG);
    const shared = readLines(file, outcomeSchema);
    if (shared.newer) return;
    const known = new Set(shared.lines.map(({ id }) => id));
    appendLines(
      file,
      lines.filter(({ id }) => !known.has(id)).map((line) => forRecord(line, record)),
      { fsync: false },
    );
  } catch (error) {
    addNotice(pantry, `The outcome is logged, but ${project ?? 'the user record'} lacks its copy: ${messageOf(error)}`);
  }
}

/** All of the lines or none, though a full disk takes part of a write. Call it under the `record` lock. */
export function appendToWholeLog(pantry: Pantry, lines: readonly Outcome[]): void {
  const file = homePath(pantry, OUTCOME_LOG);
  const size = statIfExists(file)?.size ?? 0;
  try {
    appendLines(file, lines);
  } catch (error) {
    if ((statIfExists(file)?.size ?? 0) > size) fs.truncateSync(file, size);
    throw error;
  }
}

/** The lines are safe on disk when this returns. Call it under the `record` lock. */
export function appendOutcomes(pantry: Pantry, lines: readonly Outcome[]): void {
  if (lines.length === 0) return;
  appendToWholeLog(pantry, lines);
  const byProject = groupBy(readWholeLog(pantry).lines, ({ project }) => project);
  for (const project of new Set(lines.map((line) => line.project)))
    shareWithRecord(pantry, project, byProject.get(project) ?? []);
}
