// A rule that the harness holds by refusing commands. Each adapter says where and how.
import type { FileEdit } from '@/lib/base/files/edits';
import { valueAt, withValue } from '@/lib/base/files/json-text';
import { readExact, unpackText } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { scopeOf } from '@/lib/core/skills/places';
import type { Permissions } from '@/lib/harness/harness';
import { permissionIn } from '@/lib/signals/proposals/edit-draft';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { readersOf } from '@/lib/signals/proposals/targets';
import { ruleEdits } from './rule-edits';

function withRefusal(text: string, file: string, { list, refusing }: Permissions, command: string): string {
  const entry = refusing(command.split(/\s+/));
  if (!list) return text.split('\n').includes(entry) ? text : `${text.replace(/[^\n]$/, '$&\n')}${entry}\n`;
  const listed = text.trim() === '' ? [] : valueAt(text, file, list);
  return Array.isArray(listed) && listed.includes(entry) ? text : withValue(text, file, [...list, -1], entry);
}

function refusalEdit(file: string, permissions: Permissions, commands: readonly string[]): FileEdit {
  const before = readExact(file);
  const { text: plain, repack } = unpackText(before);
  const added = commands.reduce((text, command) => withRefusal(text, file, permissions, command), plain);
  return { file, before, after: added === plain ? before : repack(added) };
}

/** The rule's sentence, which tells the agent why, and a refusal in each harness in use that can hold one. */
export function permissionEdits(pantry: Pantry, proposal: Proposal): FileEdit[] {
  const { rule, commands } = permissionIn(proposal.draft);
  const change = { type: 'rule' as const, file: 'rules' as const, text: rule, citations: [] };
  const refusals = readersOf(pantry, proposal).inUse.flatMap(({ permissions }) =>
    permissions ? refusalEdit(permissions.file(scopeOf(pantry, proposal.project)), permissions, commands) : [],
  );
  return [...(rule ? ruleEdits(pantry, { ...proposal, change, draft: rule }, change) : []), ...refusals];
}

export function permissionNotes(pantry: Pantry, proposal: Proposal): string[] {
  const unable = readersOf(pantry, proposal).inUse.filter(({ permissions }) => !permissions);
  return [
    'A permission rule matches how a command starts. It stops a slip, and not the same thing written another way.',
    ...unable.map(({ name }) => `No permission rule is written for ${name}.`),
  ];
}
