// A command in the settings is data until the owner has approved its exact text, for this project, on this machine.
import path from 'node:path';
import * as z from 'zod/mini';
import { newerVersion, PantryError } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { iso } from '@/lib/base/time';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { loadTidySettings } from './settings';

const FILE = 'tidy-approvals.jsonl';
const approvalSchema = z.object({ project: z.string(), id: z.string(), approved: z.boolean() });

export interface TidyCommand {
  /** Covers the project and the text: after any edit it is another command. */
  id: string;
  /** The added step that it belongs to; `null` for a regenerate command. */
  step: string | null;
  command: string;
  /** The text for the owner's eyes: in quotes and with escapes if it holds anything invisible. */
  shown: string;
  approved: boolean;
}

function visibly(command: string): string {
  const invisible = /[\p{C}\p{Zl}\p{Zp}]/gu;
  if (command.search(invisible) < 0) return command;
  return JSON.stringify(command).replace(invisible, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

function approvedIds({ home }: Pantry, project: string): Set<string> {
  const file = path.join(home, FILE);
  const { lines, newer } = readLines(file, approvalSchema);
  if (newer) throw newerVersion(file, `over ${FORMAT_VERSION}`);
  const latest = new Map(lines.filter((line) => line.project === project).map((line) => [line.id, line.approved]));
  return new Set([...latest.keys()].filter((id) => latest.get(id)));
}

/** The regenerate commands, then those of the added steps. */
export function listCommands(pantry: Pantry, project: string): TidyCommand[] {
  const { regenerate, steps } = loadTidySettings(pantry, project);
  const approved = approvedIds(pantry, project);
  return [{ name: null, commands: regenerate }, ...steps].flatMap(({ name: step, commands }) =>
    [...new Set(commands)].map((command) => {
      const id = stableId(project, step ?? '', command);
      return { id, step, command, shown: visibly(command), approved: approved.has(id) };
    }),
  );
}

/** Gives or withdraws the owner's approval. An id that no command has any more is refused. */
export function setApproval(pantry: Pantry, project: string, ids: readonly string[], approved: boolean): void {
  const commands = listCommands(pantry, project);
  const unknown = ids.find((id) => !commands.some((command) => command.id === id));
  if (unknown !== undefined) {
    throw new PantryError('not-found', `No command has the id ${unknown}; its text may have changed. List them again.`);
  }
  const lines = ids.map((id) => ({ v: FORMAT_VERSION, at: iso(pantry.now()), project, id, approved }));
  appendLines(homePath(pantry, FILE), lines);
}
