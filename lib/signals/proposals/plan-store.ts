import fs from 'node:fs';
import path from 'node:path';
import { eq } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { proposals, recordFiles } from '@/db/schema';
import { messageOf, PantryError, type Problem } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { readText, statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { isReadCleanly, markRead, mirrorChangedFiles, stampFile } from '@/lib/core/record/changed-files';
import { PROPOSAL_NAME } from '@/lib/core/record/file-names';
import { allRecords, type RecordFolders, recordFoldersOf } from '@/lib/core/record/record';
import { formatPlan, parsePlan, type StoredPlan } from './plan-format';
import { touchedPaths } from './targets';

type Row = typeof proposals.$inferSelect;

const proposedFolder = (record: RecordFolders) => path.join(record.plans, 'proposed');

function fromRow({ summary, evidence, file }: Row): StoredPlan {
  return { ...JSON.parse(summary), evidence: JSON.parse(evidence), file };
}

function indexedPlan(db: Db, id: string): StoredPlan | undefined {
  const row = prepared<Row>(db, 'select * from proposals where id = ?').get(id);
  return row && fromRow(row);
}

const parsedPlans = new WeakMap<Db, Map<string, StoredPlan>>();

/** A replaced row gets a new rowid, which is how `indexedPlans` tells that it changed. */
const VERSION = "concat_ws(' ', id, rowid, octet_length(evidence))";

function indexPlan(db: Db, { evidence, file, ...rest }: StoredPlan): void {
  const summary = JSON.stringify(rest);
  const replace = `insert or replace into proposals (id, file, summary, evidence) values (?, ?, ?, ?) returning ${VERSION}`;
  const version = prepared<string>(db, replace).pluck().get(rest.id, file, summary, JSON.stringify(evidence));
  if (version) parsedPlans.get(db)?.set(version, { ...JSON.parse(summary), evidence, file });
}

/** Every plan in the index. Evidence runs to megabytes, so a process parses each row only once. */
function indexedPlans(db: Db): StoredPlan[] {
  const parsed = parsedPlans.get(db);
  const rows = prepared<[string, string]>(db, `select id, ${VERSION} from proposals order by id`).raw().all();
  const current = new Map<string, StoredPlan>();
  for (const [id, version] of rows) {
    const plan = parsed?.get(version) ?? indexedPlan(db, id);
    if (plan) current.set(version, plan);
  }
  parsedPlans.set(db, current);
  return [...current.values()];
}

function readIntoIndex(db: Db, file: string, project: string | null): string[] {
  let plan: StoredPlan;
  try {
    plan = parsePlan(readText(file) ?? '', file, project, (id) => indexedPlan(db, id));
  } catch (error) {
    return [messageOf(error)];
  }
  // Of two files with one id, the fuller one is the later.
  const rival = indexedPlan(db, plan.id);
  const isOlderCopy =
    rival && rival.file !== file && statIfExists(rival.file) && rival.evidence.length >= plan.evidence.length;
  if (!isOlderCopy) indexPlan(db, plan);
  return [];
}

/** A plan may have been written for another clone of its project, or before a rename. */
function underPresentPaths(pantry: Pantry, plan: StoredPlan): StoredPlan {
  const clones = clonesOf(pantry);
  const isPresent = ({ project }: { project: string | null }) => clones.projectOf(project) === project;
  if (isPresent(plan) && plan.evidence.every(isPresent)) return plan;
  const evidence = plan.evidence.map((sighting) => ({ ...sighting, project: clones.projectOf(sighting.project) }));
  return { ...plan, project: clones.projectOf(plan.project), evidence };
}

/** The owner's plans, with any change to their files. A teammate's are theirs to decide. */
export function loadPlans(pantry: Pantry, records = allRecords(pantry)): { plans: StoredPlan[]; problems: Problem[] } {
  const db = openIndex(pantry);
  const problems = mirrorChangedFiles(
    db,
    records.filter(({ inWorktree }) => !inWorktree),
    {
      folderOf: proposedFolder,
      name: PROPOSAL_NAME,
      read: (file, record) => readIntoIndex(db, file, record.project),
    },
  );
  const { ownIds } = identityOf(pantry);
  const plans = indexedPlans(db).map((plan) => underPresentPaths(pantry, plan));
  return { plans: plans.filter(({ author }) => ownIds.includes(author)), problems };
}

/**
 * Writes a plan into its scope's record, and moves it if the scope changed. A file that does not parse, or was
 * edited since it was read, is never written over: it throws. Call it under the `record` lock.
 */
export function savePlan(pantry: Pantry, { editedSince: _, ...plan }: Omit<StoredPlan, 'file'>): void {
  const db = openIndex(pantry);
  const old = indexedPlan(db, plan.id);
  const file = path.join(proposedFolder(recordFoldersOf(pantry, plan.project)), `${plan.id}.md`);
  const onDisk = readText(file);
  if (onDisk !== null && !isReadCleanly(db, file) && parsePlan(onDisk, file, plan.project, () => old).editedSince)
    throw new PantryError('conflict', `${file} was edited just now, and is left as it is. Try again.`);

  const stored = { editedByHand: [], ...plan, file };
  const previous = onDisk ?? (old ? readText(old.file) : null);
  writeFile(file, formatPlan(stored, touchedPaths(pantry, plan), previous), { fsync: false });
  indexPlan(db, stored);
  markRead(db, file, stampFile(file));
  // After `uninstall`, the copy in the repository is no longer the product's to remove.
  if (
    old &&
    old.file !== file &&
    (clonesOf(pantry).projectOf(old.project) !== plan.project || isInside(pantry.home, old.file))
  )
    fs.rmSync(old.file, { force: true });
}

/** Whether its file holds a note, a section or a key that a person added. */
export function hasOwnersAdditions(plan: StoredPlan): boolean {
  // The first release put the keys in another order.
  const linesAfter = (previous: string | null) => formatPlan(plan, [], previous).split('\n').sort().join('\n');
  return linesAfter(readText(plan.file)) !== linesAfter(null);
}

export function deletePlan(pantry: Pantry, { id, file }: Pick<StoredPlan, 'id' | 'file'>): void {
  const db = openIndex(pantry);
  fs.rmSync(file, { force: true });
  db.delete(proposals).where(eq(proposals.id, id)).run();
  db.delete(recordFiles).where(eq(recordFiles.path, file)).run();
}
