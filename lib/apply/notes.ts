import path from 'node:path';
import type { Pantry } from '../pantry/pantry';
import type { Proposal } from '../proposals/proposal';
import { targetFiles } from '../proposals/targets';
import { listRules } from '../skills/catalog';

function unreadGuide(pantry: Pantry, proposal: Proposal): string[] {
  const [file] = targetFiles(pantry, proposal);
  if (!file || proposal.project === null) return [];
  const name = path.basename(file);
  const isPointedTo = listRules(pantry, proposal.project).some(
    (rule) => rule.file !== file && rule.text.includes(name),
  );
  return isPointedTo ? [] : [`Agents read ${name} only when told to. Name it in the project's rules file.`];
}

/** What the owner should know about a change that its diff does not show. */
export function notesOn(pantry: Pantry, proposal: Proposal): string[] {
  const { change } = proposal;
  if (change.type === 'rule' && change.file !== 'rules') return unreadGuide(pantry, proposal);
  if (change.type === 'tidy-step' && change.commands.length > 0)
    return ['tidy asks you to approve these commands before it first runs them.'];
  return [];
}
