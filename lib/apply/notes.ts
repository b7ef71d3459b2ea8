import fs from 'node:fs';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { namesakesOf } from '@/lib/history/sessions/names';
import { triggersOf } from '@/lib/lessons/add/natural-triggers';
import { pastFirings } from '@/lib/lessons/judge/past-firings';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { portablePath } from '@/lib/signals/proposals/targets';
import { hasHooks, makesLesson } from './ladder';
import { permissionNotes } from './permission-edits';

function lessonNotes(pantry: Pantry, proposal: Proposal): string[] {
  const triggers = triggersOf(proposal);
  if (!triggers || !makesLesson(proposal)) return [];
  const { summary } = pastFirings(pantry, proposal.project, triggers);
  return hasHooks(proposal)
    ? [summary]
    : [summary, 'A lesson fires only in a project where you have run "pantry-signals init".'];
}

function stepNotes({ project }: Proposal, { commands }: ChangeOf<'tidy-step'>): string[] {
  const approval = commands.length > 0 ? ['tidy asks you to approve these commands before it first runs them.'] : [];
  return project === null ? approval : [...approval, 'Commit the change afterwards: tidy stops while main is dirty.'];
}

/** The files are named from the project's folder, which its name may not single out. */
export function placeNotes(pantry: Pantry, { project }: Proposal): string[] {
  if (project === null) return [];
  const where = `This is written in ${portablePath(pantry, null, project)}`;
  const clones = clonesOf(pantry).of(project);
  if (clones.filter((clone) => fs.existsSync(clone)).length > 1) return [`${where}, one of several checkouts.`];
  return project in namesakesOf(pantry) ? [`${where}.`] : [];
}

/** Those of a model's commands that nothing bears out, and that the owner has not taken out since. */
export function unverifiedNotes({ unverified = [], draft }: Proposal): string[] {
  return unverified
    .filter((command) => draft.includes(command.split('\n', 1)[0] ?? ''))
    .map((command) => `Unverified: no session ran this, and the project does not define it: ${command}`);
}

/** What the owner should know about a change that its diff does not show. */
export function notesOn(pantry: Pantry, proposal: Proposal): string[] {
  const { change } = proposal;
  if (change.type === 'rule' && change.file !== 'rules') return [];
  if (change.type === 'permission') return permissionNotes(pantry, proposal);
  if (change.type === 'tidy-step') return stepNotes(proposal, change);
  return lessonNotes(pantry, proposal);
}
