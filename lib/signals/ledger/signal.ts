import path from 'node:path';
import * as z from 'zod/mini';
import { appendLines } from '@/lib/base/files/jsonl';
import { safeName } from '@/lib/base/files/names';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { listFolder } from '@/lib/base/files/text';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { type RecordFolders, sessionStem } from '@/lib/core/record/record';

export const signalSchema = z.object({
  id: z.string(),
  at: isoTime,
  kind: z.string(),
  session: z.string(),
  harness: z.string(),
  source: z.enum(['harvest', 'mcp', 'cli', 'hook']),
  pattern: z.string(),
  owner: z.string(),
  /** Only in the user record, where the folder does not say. */
  project: z.optional(z.string()),
});

/** One pattern in one session: a line of the ledger. Its text is already redacted. */
export type Signal = z.infer<typeof signalSchema>;

/** What a private project's signals say in place of their pattern. */
export const PRIVATE_PATTERN = '(private)';

const DATE_PREFIX_LENGTH = '2026-01-01-'.length;

/** `ledgerFile` for many sessions of one record, with one look at its folder. */
export function ledgerFinder(record: RecordFolders): (session: string, startedAt: number) => string {
  const names = listFolder(record.signals).filter((name) => LEDGER_NAME.test(name));
  const existing = new Map(names.reverse().map((name) => [name.slice(DATE_PREFIX_LENGTH), name]));
  return (session, startedAt) =>
    path.join(record.signals, existing.get(`${safeName(session)}.jsonl`) ?? `${sessionStem(session, startedAt)}.jsonl`);
}

/** Where a session's signals go. A writer that does not know when the session began keeps to its existing ledger. */
export function ledgerFile(record: RecordFolders, session: string, startedAt: number): string {
  return ledgerFinder(record)(session, startedAt);
}

/** Needs no database and no lock. Readers take lines as a union by id, so a repeated one is harmless. */
export function appendSignals(file: string, signals: readonly Signal[], options?: { fsync: boolean }): number {
  return appendLines(
    file,
    signals.map((signal) => ({ v: FORMAT_VERSION, ...signal })),
    options,
  );
}
