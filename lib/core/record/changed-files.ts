import path from 'node:path';
import { eq } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { recordFiles } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { listFolder, stampOf, statIfExists } from '@/lib/base/files/text';
import type { RecordFolders } from './record';

interface Mirror {
  folderOf(record: RecordFolders): string;
  name: RegExp;
  /** Of the problems that `read` returns. */
  code?: Problem['code'];
  /** Copies one file into the index, and returns what was wrong with it. */
  read(file: string, record: RecordFolders): string[];
}

export function stampFile(file: string): string {
  const stats = statIfExists(file);
  return stats ? stampOf(stats) : '';
}

/** Notes that the index holds the file as it was at `stamp`. */
export function markRead(db: Db, file: string, stamp: string, problems: string[] = []): void {
  prepared(db, 'insert or replace into record_files (path, stamp, problems) values (?, ?, ?)').run(
    file,
    stamp,
    JSON.stringify(problems),
  );
}

export function isReadCleanly(db: Db, file: string): boolean {
  const row = db.select().from(recordFiles).where(eq(recordFiles.path, file)).get();
  return row?.stamp === stampFile(file) && row.problems.length === 0;
}

function readFile(db: Db, mirror: Mirror, file: string, record: RecordFolders): string[] {
  const stamp = stampFile(file);
  const reasons = mirror.read(file, record);
  markRead(db, file, stamp, reasons);
  return reasons;
}

/**
 * Brings the index up to date with the record files that changed. What a vanished file held stays in the index:
 * after a branch switch it is only out of sight.
 */
export function mirrorChangedFiles(db: Db, records: readonly RecordFolders[], mirror: Mirror): Problem[] {
  const rows = prepared<[string, string, string]>(db, 'select path, stamp, problems from record_files').raw().all();
  const known = new Map(rows.map((row) => [row[0], row]));
  const problems: Problem[] = [];
  const report = (file: string, reasons: string[]) =>
    problems.push(...reasons.map((reason) => ({ path: file, reason, code: mirror.code })));
  const changed: { file: string; record: RecordFolders }[] = [];
  for (const record of records) {
    const folder = mirror.folderOf(record);
    try {
      for (const name of listFolder(folder).filter((candidate) => mirror.name.test(candidate))) {
        const file = folder + path.sep + name;
        const [, stamp, reasons = '[]'] = known.get(file) ?? [];
        if (stamp === stampFile(file)) report(file, JSON.parse(reasons));
        else changed.push({ file, record });
      }
    } catch (error) {
      problems.push({ path: folder, reason: messageOf(error) });
    }
  }
  if (changed.length > 0) {
    db.transaction(
      () => {
        for (const { file, record } of changed) report(file, readFile(db, mirror, file, record));
      },
      { behavior: 'immediate' },
    );
  }
  return problems;
}
