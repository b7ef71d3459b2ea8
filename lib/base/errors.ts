export type ErrorCode =
  /** The command was called wrongly. The CLI exits with 2. */
  | 'usage'
  | 'not-found'
  /** A file or value does not parse or validate. */
  | 'invalid'
  /** A rule said no. */
  | 'refused'
  /** Something changed since it was shown. */
  | 'conflict'
  | 'newer-version';

/** A failure that the owner can act on. Its message names the cause and, where there is one, the fix. */
export class PantryError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
    this.name = 'PantryError';
  }
}

/** Something that could not be read, reported while the rest goes on. */
export interface Problem {
  path: string;
  /** For people. Code tells problems apart by `code`. */
  reason: string;
  /** Set when single lines or records were passed over. Without it, all of `path` may be unread. */
  code?: 'bad-line' | 'newer-line';
}

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const DISK_FULL = 'The disk is full. Free some space and try again.';
const ADVICE: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  SQLITE_FULL: DISK_FULL,
  // SQLite says only "disk I/O error" when its shared-memory file cannot grow.
  SQLITE_IOERR_SHMSIZE: DISK_FULL,
  EROFS: 'The disk is read-only.',
  SQLITE_READONLY: 'The data folder is read-only.',
  SQLITE_CANTOPEN: 'The data folder is read-only, full or not yours to open.',
  EACCES: 'Check the permissions of that path.',
};

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const advice = ADVICE[systemCode(error) ?? ''];
  return advice ? `${error.message}. ${advice}` : error.message;
}

/** For a read whose failure needs no report. */
export function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** `null` if the read fails, which is then among the `problems`. */
export function orReport<T>(problems: Problem[], path: string, read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    problems.push({ path, reason: messageOf(error) });
    return null;
  }
}

export function newerVersion(file: string, found: unknown): PantryError {
  return new PantryError(
    'newer-version',
    `${file} was written by a newer Pantry Signals (format ${String(found)}) and is left untouched. Upgrade to read it.`,
  );
}
