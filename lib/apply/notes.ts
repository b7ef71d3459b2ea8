import path from 'node:path';
import { triggersOf } from '../lessons/natural-triggers';
import { pastFirings } from '../lessons/past-firings';
import type { Pantry } from '../pantry/pantry';
import type { ChangeOf } from '../proposals/change';
import type { Proposal } from '../proposals/proposal';
import { targetFiles } from '../proposals/targets';
import { listRules } from '../skills/catalog';
import { hasHooks, makesLesson } from './ladder';

function unreadGuide(pantry: Pantry, proposal: Proposal): string[] {
  const [file] = targetFiles(pantry, proposal);
  if (!file || proposal.project === null) return [];
  const name = path.basename(file);
  const isPointedTo = listRules(pantry, proposal.project).some(
    (rule) => rule.file !== file && rule.text.includes(name),
  );
  return isPointedTo ? [] : [`Agents read ${name} only when told to. Name it in the project's rules file.`];
}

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

/** What the owner should know about a change that its diff does not show. */
export function notesOn(pantry: Pantry, proposal: Proposal): string[] {
  const { change } = proposal;
  if (change.type === 'rule' && change.file !== 'rules') return unreadGuide(pantry, proposal);
  if (change.type === 'tidy-step') return stepNotes(proposal, change);
  return lessonNotes(pantry, proposal);
}
