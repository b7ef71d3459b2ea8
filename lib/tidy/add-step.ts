import { withJsonValue } from '@/lib/base/files/edit-json';
import { editTo, type FileEdit } from '@/lib/base/files/edits';
import { unescapeMarkdown } from '@/lib/base/files/markdown';
import { codeBlocksIn } from '@/lib/base/markdown/tree';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { readTidySettings, settingsFile } from './settings';

type StepProposal = Pick<Proposal, 'project' | 'change'> & Partial<Pick<Proposal, 'draft'>>;

/** The owner's edit of the draft wins. Its code block becomes one command, since a line may continue on the next. */
function commandsOf(proposed: string[], draft: string | undefined): string[] {
  if (draft === undefined) return proposed;
  const block = codeBlocksIn(draft)[0]?.trim() ?? '';
  if (block === proposed.join('\n').trim()) return proposed;
  return block === '' ? [] : [block];
}

/**
 * The edit that adds a proposal's step to `tidy`: in the project's settings, or in the owner's config for user scope.
 * There is none if a step already covers it. It writes nothing, and adding a command does not approve it.
 */
export function tidyStepEdits(pantry: Pantry, { project, change, draft }: StepProposal): FileEdit[] {
  if (change.type !== 'tidy-step' || change.coveredBy) return [];
  const file = settingsFile(pantry, project);
  const { steps } = readTidySettings(file);
  const name = draft?.match(/^Add a step to `tidy`: (.+)/m)?.[1];
  const step = {
    name: name ? unescapeMarkdown(name).trim() : change.name,
    commands: commandsOf(change.commands, draft),
  };
  if (steps.some((existing) => JSON.stringify(existing) === JSON.stringify(step))) return [];
  return [editTo(file, withJsonValue(file, ['tidy', 'steps', steps.length], step))];
}
