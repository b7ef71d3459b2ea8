// The backlog as a person edits it: a YAML list. Its checks are data until `approvals.ts` says otherwise.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isSeq, parseDocument, YAMLMap, YAMLSeq } from 'yaml';
import * as z from 'zod/mini';
import { PantryError } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { describeIssue, matchCase } from '@/lib/base/files/schema';
import { readForEditing, readText, savedLike } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { homeRecord, recordFoldersOf, usualRecord } from '@/lib/core/record/record';
import { type Contract, emptyContract } from '@/lib/tasks/contract/contract';

export const BACKLOG_FILE = 'pantry-backlog.yaml';
export const ITEM_STATUSES = ['ready', 'leased', 'review', 'landed', 'blocked', 'dropped'] as const;
export type ItemStatus = (typeof ITEM_STATUSES)[number];

const HEADER = `# The backlog, first item first. A status is one of: ${ITEM_STATUSES.join(', ')}.\n`;
const lines = z._default(z.union([z.array(z.string()), z.string()]), []);

const entrySchema = z.object({
  id: z.optional(z.string()),
  status: z._default(z.enum(ITEM_STATUSES), 'ready'),
  goal: z.string().check(z.minLength(1)),
  type: z.optional(z.string()),
  checks: lines,
  scope: lines,
  proposal: z.optional(z.string()),
});

export interface Item {
  id: string;
  project: string;
  status: ItemStatus;
  contract: Contract;
  proposal: string | null;
  file: string;
}

/** Only a shared record keeps it in the repository. One that was written before sharing began is still read. */
function backlogFiles(pantry: Pantry, project: string): string[] {
  const records = [usualRecord(pantry, { project, checkout: project }), homeRecord(pantry, project)];
  return records.map(({ plans }) => path.join(plans, BACKLOG_FILE));
}

export function backlogFile(pantry: Pantry, project: string): string {
  const record = recordFoldersOf(pantry, project);
  return path.join((record.isShared ? record : homeRecord(pantry, project)).plans, BACKLOG_FILE);
}

function parse(project: string, file: string) {
  // Every value is text, so that the check `true` is a command.
  const document: Document = parseDocument(readText(file) ?? `${HEADER}\n[]`, { schema: 'failsafe' });
  const invalid = (cause: string) => new PantryError('invalid', `${file}: ${cause}.`);
  const [error] = document.errors;
  if (error) throw invalid(error.message.split(':\n', 1)[0] ?? '');
  const entries: unknown = document.toJS() || [];
  if (!Array.isArray(entries)) throw invalid('expected a list, with "- goal: …" for each item');

  const items: Item[] = [];
  for (const [place, entry] of entries.entries()) {
    const parsed = entrySchema.safeParse(matchCase(entry, entrySchema));
    if (!parsed.success) throw invalid(`item ${place + 1}, ${describeIssue(parsed.error)}`);
    const { goal, status, type, proposal, checks, scope } = parsed.data;
    const id = parsed.data.id || `item-${stableId(project, goal).slice(0, 8)}`;
    if (items.some((item) => item.id === id)) throw invalid(`item ${place + 1} has the id of an earlier one, ${id}`);
    const listOf = (given: string | string[]) => [given].flat().flatMap((line) => line.trim() || []);
    const contract = { ...emptyContract(), goal, type: type || null, checks: listOf(checks), scope: listOf(scope) };
    items.push({ id, project, status, contract, proposal: proposal || null, file });
  }
  return { document, items };
}

function save(file: string, document: Document): void {
  writeFile(file, savedLike(readForEditing(file), document.toString({ lineWidth: 0 })));
}

/** With each status as it is written. Throws if a file cannot be read. */
export function readItems(pantry: Pantry, project: string): Item[] {
  return backlogFiles(pantry, project).flatMap((file) => parse(project, file).items);
}

/** Sets these fields of the item, and adds it if its file lacks it. Comments and other keys stay. */
export function writeItem(pantry: Pantry, item: Item, fields: Partial<z.infer<typeof entrySchema>>): void {
  withLock(pantry, 'runs', () => {
    const { document, items } = parse(item.project, item.file);
    const list = isSeq(document.contents) ? document.contents : new YAMLSeq();
    const found = list.items[items.findIndex(({ id }) => id === item.id)];
    const entry = isMap(found) ? found : new YAMLMap();
    for (const [name, value] of Object.entries({ id: item.id, ...fields })) {
      const key = Object.keys(entry.toJSON()).find((written) => written.toLowerCase() === name) ?? name;
      if (isDeepStrictEqual(entry.toJSON()[key], value)) continue;
      if (value?.length) entry.set(key, value);
      else entry.delete(key);
    }
    if (entry !== found) list.add(entry);
    list.flow = false;
    document.contents = list;
    save(item.file, document);
  });
}

/** Moves the item to the top of its file, with its comments. */
export function putFirst(pantry: Pantry, item: Item): void {
  withLock(pantry, 'runs', () => {
    const { document, items } = parse(item.project, item.file);
    const place = items.findIndex(({ id }) => id === item.id);
    if (place < 1 || !isSeq(document.contents)) return;
    document.contents.items.unshift(...document.contents.items.splice(place, 1));
    save(item.file, document);
  });
}

/** Does nothing if the owner has since taken the item out. */
export function setItemStatus(
  pantry: Pantry,
  { project, item: id }: { project: string; item: string },
  status: ItemStatus,
) {
  withLock(pantry, 'runs', () => {
    const item = readItems(pantry, project).find((one) => one.id === id);
    if (item) writeItem(pantry, item, { status });
  });
}
