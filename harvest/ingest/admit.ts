// Decides what of a reading is stored. Nothing of a session that is left out goes any further.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LeftOut } from '@/db/schema';
import { isInside, isLocalPath } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactText } from '@/lib/core/privacy/redact';
import type { Session } from '@/lib/history/sessions/all';
import { readForgotten } from '@/lib/history/sessions/forgotten';
import { loadLeftOut } from '@/lib/history/sessions/left-out';
import type { Item, Reading } from './read';
import { COVERAGE_SLACK_MS } from './recovered';
import type { Roster } from './roster';
import { type PendingSource, type SourceRow, UNREAD } from './survey';

export interface Admitted {
  source: SourceRow;
  sessions: {
    row: Session;
    isAsItWas: boolean;
    /** The earliest time that this reading has of the session. */
    since: number;
    items: Item[];
    /** The ids of recovered prompts that a transcript is said to cover. That may be an earlier read of this very one. */
    covered: string[];
  }[];
  /** Whether this is a whole new read by a changed adapter, which replaces the rows of the last one. */
  replaces: boolean;
}

/** Relative to the checkout and with forward slashes, if the file lies inside it. */
function editedPath(file: string, { cwd, checkout, project }: Session): string {
  if (cwd === null) return file;
  if (!isLocalPath(cwd)) return file.startsWith(cwd) ? file.slice(cwd.length + 1).replaceAll('\\', '/') : file;
  const top = (checkout ?? project) + path.sep;
  if (file.startsWith(top) && !file.includes('..')) return file.slice(top.length).replaceAll(path.sep, '/');
  const target = path.resolve(cwd, file);
  const base = [checkout, project, cwd].find((folder) => folder !== null && isInside(folder, target));
  return base ? path.relative(base, target).replaceAll(path.sep, '/') : target;
}

function yieldOf(job: PendingSource, { sessions, problems }: Reading): SourceRow['yielded'] {
  const earlier = job.fromStart ? undefined : job.before?.yielded;
  const all = [...sessions.values()];
  const isTyped = ({ type, provenance }: Item) =>
    type === 'prompt' && !(job.source.mayLackPrompts && provenance === 'recovered');
  if (earlier === 'prompts' || all.some(({ items }) => items.some(isTyped))) return 'prompts';
  const expectsNone = all.length > 0 && all.every(({ facts }) => facts.parent !== undefined || facts.imported);
  return job.source.bytes === 0 || job.source.mayLackPrompts || problems.length > 0 || expectsNone
    ? 'none-expected'
    : 'nothing';
}

export function admitter(pantry: Pantry, roster: Roster): (job: PendingSource, reading: Reading) => Admitted {
  const isLeftOut = loadLeftOut(pantry);
  const forgottenRecords = new Set(readForgotten(pantry).flatMap(({ records }) => records ?? []));

  return (job, reading) => {
    const { before } = job;
    const { isComplete, cursor, problems } = reading;
    const harness = job.root.harness.id;
    const earlier = job.fromStart ? undefined : before;
    // A later read of a session need not say again where it ran.
    const leftOut = new Map<string, LeftOut>(earlier?.leftOut.map((session) => [session.id, session]));
    const sessions: Admitted['sessions'] = [];

    for (const { facts, items: reported } of reading.sessions.values()) {
      if (leftOut.has(facts.id)) continue;
      const until = (roster.get(harness, facts.id)?.transcribedUntil ?? -Infinity) + COVERAGE_SLACK_MS;
      const isCovered = ({ provenance, at }: Item) => provenance === 'recovered' && at <= until;
      const items = reported.filter((item) => !forgottenRecords.has(item.id) && !isCovered(item));
      const covered = reported.filter(isCovered).map(({ id }) => id);
      const row = roster.merged(harness, facts, items);
      if (isLeftOut(row)) {
        leftOut.set(row.id, { id: row.id, project: row.project, cwd: row.cwd, parent: row.parent });
        // One that was stored before its folder was known is hidden by that folder.
        if (roster.get(harness, row.id)?.cwd === null && row.cwd !== null) {
          sessions.push({ row, isAsItWas: false, since: Infinity, items: [], covered: [] });
          roster.set(row);
        }
        continue;
      }
      for (const item of items)
        if (item.type === 'edit') item.text = redactText(pantry, editedPath(item.text, row), 'index');
      const since = reported.reduce((time, { at }) => Math.min(time, at), facts.startedAt ?? Infinity);
      sessions.push({ row, isAsItWas: isDeepStrictEqual(row, roster.get(harness, row.id)), since, items, covered });
      roster.set(row);
    }

    const { version } = job.root.store;
    const source: SourceRow = {
      path: job.source.path,
      harness,
      root: job.root.path,
      stamp: isComplete ? job.source.stamp : UNREAD,
      cursor,
      problems,
      readAt: pantry.now(),
      version,
      yielded: yieldOf(job, reading),
      sessions: [...new Set([...(earlier?.sessions ?? []), ...sessions.map(({ row }) => row.id)])],
      leftOut: [...leftOut.values()],
    };
    return { source, sessions, replaces: before !== undefined && before.version !== version && isComplete };
  };
}
