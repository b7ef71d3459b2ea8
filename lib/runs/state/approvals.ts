// Kept in the data folder, so that nothing that arrives through git is ever approved.
import path from 'node:path';
import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { registerProject } from '@/lib/core/record/record';
import { runsFolder } from '@/lib/core/record/runs';
import { contractId } from '@/lib/tasks/state/receipt';
import type { Item } from './backlog-file';

const approvalSchema = z.object({
  item: z.string(),
  /** `null` takes the approval back. */
  contractId: z.nullable(z.string()),
  proposal: z.optional(z.nullable(z.string())),
  harness: z.optional(z.string()),
  model: z.optional(z.string()),
});

export type Choice = Pick<z.infer<typeof approvalSchema>, 'harness' | 'model'>;

const approvalsFile = (pantry: Pantry, project: string) => path.join(runsFolder(pantry, project), 'approvals.jsonl');

export function approve(pantry: Pantry, { id, project, contract, proposal }: Item, choice: Choice = {}): void {
  registerProject(pantry, project);
  const line = { v: FORMAT_VERSION, item: id, contractId: contractId(contract), proposal, ...choice };
  appendLines(approvalsFile(pantry, project), [line]);
}

export function withdrawApproval(pantry: Pantry, { project, item }: { project: string; item: string }): void {
  appendLines(approvalsFile(pantry, project), [{ v: FORMAT_VERSION, item, contractId: null }]);
}

/** What the owner chose for the item, if they approved it as it now reads. */
export function approvalOf(pantry: Pantry, { id, project, contract, proposal }: Item): Choice | null {
  const last = readLines(approvalsFile(pantry, project), approvalSchema).lines.findLast(({ item }) => item === id);
  const holds = last?.contractId === contractId(contract) && last.proposal === proposal;
  return holds ? { harness: last.harness, model: last.model } : null;
}
