import path from 'node:path';
import { uniqueBy } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { diffOf, type FileEdit } from '@/lib/base/files/edits';
import { stableId } from '@/lib/base/files/ids';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { Rulebook } from '@/lib/core/rules/rulebook';
import { findSkills } from '@/lib/core/skills/find';
import { lessonEdits } from '@/lib/lessons/add/from-proposal';
import { inLatestClone } from '@/lib/signals/proposals/in-clone';
import { requireProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { portablePath, targetFiles } from '@/lib/signals/proposals/targets';
import { tidyStepEdits } from '../tidy/add-step';
import { isAppliedSkillGone } from './applied-in';
import { permittedTarget, requireProjectFolder } from './guard';
import { interruptedEdits } from './journal';
import { makesLesson } from './ladder';
import { notesOn, placeNotes, unverifiedNotes } from './notes';
import { permissionEdits } from './permission-edits';
import { replacingEdit } from './replace';
import { ruleEdits } from './rule-edits';
import { newSkillEdits, triggerEdits } from './skill-edits';
import { appendEdit } from './text-edits';

export interface Preview {
  id: string;
  files: { file: string; name: string; diff: string }[];
  /** What it adds to the text that every session loads, and the lines that the longest such file then has. */
  alwaysLoaded: { lines: number; bytes: number; totalLines: number };
  /** What else the owner should know before saying yes. */
  notes: string[];
  /** Those of the notes that name a command which nothing bears out. */
  unverified: string[];
  /** Stands for exactly these edits. `applyProposal` refuses if they would now be different. */
  token: string;
  /** The proposal's. `applyProposal` refuses if it was decided since. */
  revision: string;
}

function refusePluginsSkill(pantry: Pantry, proposal: Proposal): void {
  const files = targetFiles(pantry, proposal);
  const skill = [proposal.project, null]
    .flatMap((scope) => findSkills(pantry, scope))
    .find(({ file, fromPlugin }) => fromPlugin && files.includes(file));
  if (!skill) return;
  throw new PantryError(
    'refused',
    `This ${skill.what} came with a plugin, whose next update would undo an edit. Ask for "${skill.name}" by name.`,
  );
}

function editsFor(pantry: Pantry, proposal: Proposal): FileEdit[] {
  const { change, draft, project } = proposal;
  switch (change.type) {
    case 'skill':
      return newSkillEdits(pantry, proposal, change);
    case 'use-existing':
      refusePluginsSkill(pantry, proposal);
      return triggerEdits(pantry, proposal, change);
    case 'rule': {
      const rules = ruleEdits(pantry, proposal, change);
      return makesLesson(proposal) ? [...rules, ...lessonEdits(pantry, project, proposal)] : rules;
    }
    case 'note':
      return targetFiles(pantry, proposal).map((file) => appendEdit(file, draft));
    case 'edit':
      return targetFiles(pantry, proposal).map((file) => replacingEdit(file, draft));
    case 'permission':
      return permissionEdits(pantry, proposal);
    case 'lesson':
      return lessonEdits(pantry, project, proposal);
    case 'tidy-step':
      return tidyStepEdits(pantry, proposal);
    case 'hook':
      return [];
  }
}

function whyNoEdits({ id, change, needs }: Proposal): string {
  if (needs) return needs;
  if (change.type === 'use-existing')
    return `This ${change.what} has no description to add your words to. Use the prompt: pantry-signals prompt ${id}`;
  return 'There is nothing to write: this change is already there.';
}

/** The edits that applying would make, by real path. It throws if there are none, or if one is not allowed. */
export function plannedEdits(pantry: Pantry, given: Proposal): FileEdit[] {
  const proposal = inLatestClone(pantry, given);
  if (proposal.appliedAt && !isAppliedSkillGone(pantry, given))
    throw new PantryError('refused', `${proposal.id} is already applied. "apply ${proposal.id} --undo" takes it back.`);
  const resumed = !proposal.appliedAt && interruptedEdits(pantry, proposal.id);
  if (resumed) return resumed;
  requireProjectFolder(proposal.project);
  const edits = editsFor(pantry, proposal).map((edit) => ({
    ...edit,
    file: permittedTarget(pantry, proposal.project, edit.file, proposal.change),
  }));
  const changing = uniqueBy(edits, ({ file }) => file).filter(({ before, after }) => before !== after);
  if (changing.length === 0) throw new PantryError('refused', whyNoEdits(proposal));
  return changing;
}

export function tokenOf(edits: readonly FileEdit[]): string {
  return stableId(JSON.stringify(edits));
}

const lineCount = (text: string | null) => text?.match(/\n|[^\n]$/g)?.length ?? 0;

/** Each harness loads one of the files, so the cost is that of the largest addition and not their sum. */
function alwaysLoadedBy(pantry: Pantry, { project }: Proposal, edits: readonly FileEdit[]): Preview['alwaysLoaded'] {
  const book = new Rulebook(pantry, project).supposing(edits.map(({ file, after }) => [file, after]));
  const description = (text: string | null) => text?.match(/^description:.*\n/m)?.[0] ?? null;
  const loaded = edits.flatMap(({ file, before, after }) => {
    if (pantry.harnesses.some((harness) => book.loads(harness, file)))
      return { before, after, totalLines: lineCount(after) };
    // Of a skill, only the description is always loaded.
    return path.basename(file) === 'SKILL.md'
      ? { before: description(before), after: description(after), totalLines: 0 }
      : [];
  });
  const most = (measure: (text: (typeof loaded)[number]) => number) => Math.max(0, ...loaded.map(measure));
  return {
    lines: most(({ before, after }) => lineCount(after) - lineCount(before)),
    bytes: most(({ before, after }) => Buffer.byteLength(after ?? '') - Buffer.byteLength(before ?? '')),
    totalLines: most(({ totalLines }) => totalLines),
  };
}

/** Exactly what `applyProposal` would write. It changes nothing. */
export function previewApply(pantry: Pantry, id: string): Preview {
  const given = requireProposal(logDueOutcomes(pantry), id);
  const edits = plannedEdits(pantry, given);
  const proposal = inLatestClone(pantry, given);
  const files = edits.map((edit) => {
    const name = portablePath(pantry, proposal.project, edit.file);
    return { file: edit.file, name, diff: diffOf(edit, name) };
  });
  const unverified = unverifiedNotes(given);
  return {
    id: proposal.id,
    files,
    alwaysLoaded: alwaysLoadedBy(pantry, proposal, edits),
    unverified,
    notes: [...unverified, ...placeNotes(pantry, proposal), ...notesOn(pantry, given)],
    token: tokenOf(edits),
    revision: given.revision,
  };
}
