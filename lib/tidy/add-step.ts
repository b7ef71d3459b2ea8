import { withJsonValue } from '../files/edit-json';
import { editTo, type FileEdit } from '../files/edits';
import type { Pantry } from '../pantry/pantry';
import type { Plan } from '../proposals/proposal';
import { readTidySettings, settingsFile } from './settings';

/**
 * The edit that adds a proposal's step to `tidy`: in the project's settings, or in the owner's config for user scope.
 * There is none if a step already covers it. It writes nothing, and adding a command does not approve it.
 */
export function tidyStepEdits(pantry: Pantry, { project, change }: Pick<Plan, 'project' | 'change'>): FileEdit[] {
  if (change.type !== 'tidy-step' || change.coveredBy) return [];
  const file = settingsFile(pantry, project);
  const { steps } = readTidySettings(file);
  const step = { name: change.name, commands: change.commands };
  if (steps.some((existing) => JSON.stringify(existing) === JSON.stringify(step))) return [];
  return [editTo(file, withJsonValue(file, ['tidy', 'steps', steps.length], step))];
}
