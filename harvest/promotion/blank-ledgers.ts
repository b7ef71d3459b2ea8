// A project may be marked private after its signals were logged, and unmarked again.
import { and, eq, inArray, notInArray } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { groupBy } from '@/lib/base/collections';
import { messageOf, type Problem } from '@/lib/base/errors';
import { appendLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { homeRecord, recordsOfProject } from '@/lib/core/record/record';
import { applyChange, editLines, type Line, linesOf } from '@/lib/setup/forget/edit-lines';
import { ledgersOf } from '@/lib/setup/forget/files';
import { PRIVATE_PATTERN } from '@/lib/signals/ledger/signal';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { withheldFile } from '@/lib/signals/ledger/withheld';
import { FINISH_LINE_PATTERNS } from '../kinds/loop/finish-line';
import { isPrivate } from './private-text';

/** The product's own words, which quote nobody. */
const HARMLESS = [PRIVATE_PATTERN, ...FINISH_LINE_PATTERNS];

/** Gives signals of one project new patterns, by id, in the ledgers and then in the index. */
function setPatterns(pantry: Pantry, project: string, patterns: ReadonlyMap<unknown, string>): void {
  const reworded = (line: Line) => {
    const pattern = patterns.get(line.id) ?? line.pattern;
    return pattern === line.pattern ? line : { ...line, pattern };
  };
  for (const file of [...recordsOfProject(pantry, project), homeRecord(pantry, null)].flatMap(ledgersOf))
    editLines(file, reworded).forEach(applyChange);
  const db = openIndex(pantry);
  db.transaction(() => {
    for (const [id, pattern] of patterns)
      db.update(signals)
        .set({ pattern })
        .where(eq(signals.id, String(id)))
        .run();
  });
}

function eachProject<Item extends { project?: unknown }>(
  pantry: Pantry,
  items: readonly Item[],
  work: (project: string, items: Item[]) => void,
): Problem[] {
  return [...groupBy(items, ({ project }) => String(project))].flatMap(([project, own]) => {
    try {
      withLock(pantry, 'record', () => work(project, own));
      return [];
    } catch (error) {
      return { path: project, reason: `its ledgers do not follow its private mark: ${messageOf(error)}` };
    }
  });
}

/** Takes the patterns out of the owner's ledger lines about private projects. The signals still count. */
export function blankPrivateSignals(pantry: Pantry): Problem[] {
  syncLedgers(pantry);
  const db = openIndex(pantry);
  const { id, session, project, pattern, owner } = signals;
  const isTelling = and(inArray(owner, identityOf(pantry).ownIds), notInArray(pattern, HARMLESS));
  const projects = db.selectDistinct({ project }).from(signals).where(isTelling).all();
  const marked = projects.filter((row) => isPrivate(pantry, row.project));
  return eachProject(pantry, marked, (name) => {
    const rows = db
      .select({ id, session, project, pattern })
      .from(signals)
      .where(and(isTelling, eq(project, name)))
      .all();
    appendLines(
      withheldFile(pantry),
      rows.map((row) => ({ v: FORMAT_VERSION, ...row })),
    );
    setPatterns(pantry, name, new Map(rows.map((row) => [row.id, PRIVATE_PATTERN])));
  });
}

/** Gives the patterns back to projects that are private no more. */
export function restoreSignals(pantry: Pantry): Problem[] {
  const file = withheldFile(pantry);
  const due = linesOf(file).filter(({ project }) => typeof project === 'string' && !isPrivate(pantry, project));
  return eachProject(pantry, due, (project, lines) => {
    setPatterns(pantry, project, new Map(lines.map(({ id, pattern }) => [id, String(pattern)])));
    editLines(file, (line) => (line.project === project ? null : line)).forEach(applyChange);
  });
}
