import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { targetFiles } from '@/lib/signals/proposals/targets';
import { type Journal, readJournal } from './journal';

/** The proposal and its journal, in the clone that was written to. If that was renamed since, under its new name. */
export function whereApplied(pantry: Pantry, proposal: Proposal, journal: Journal): [Proposal, Journal] {
  const { project } = proposal;
  if (project === null) return [proposal, journal];
  const clones = clonesOf(pantry);
  const folders = clones.of(project);
  const written = folders.find((folder) => journal.edits.some(({ file }) => isInside(folder, file))) ?? project;
  if (fs.existsSync(written)) return [{ ...proposal, project: written }, journal];

  const others = folders.filter((folder) => fs.existsSync(folder));
  const isRenamed = (folder: string) => clones.get(folder)?.inode === clones.get(written)?.inode;
  const renamed = others.find(isRenamed);
  if (!renamed) return [proposal, journal];
  const moved = (file: string) => (isInside(written, file) ? path.join(renamed, path.relative(written, file)) : file);
  const edits = journal.edits.map((edit) => ({ ...edit, file: moved(edit.file) }));
  return [
    { ...proposal, project: renamed },
    { ...journal, edits, folders: journal.folders.map(moved) },
  ];
}

/** Whether the skill that was applied has been deleted since, so that it can be applied again. */
export function isAppliedSkillGone(pantry: Pantry, proposal: Proposal): boolean {
  if (!proposal.appliedAt || proposal.change.type !== 'skill') return false;
  const journal = readJournal(pantry, proposal.id);
  const written = journal ? whereApplied(pantry, proposal, journal)[1].edits.map(({ file }) => file) : [];
  return ![...written, ...targetFiles(pantry, proposal)].some((file) => fs.existsSync(file));
}
