import path from 'node:path';
import { Document } from 'yaml';
import { uniqueBy } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { editTo, type FileEdit, readExact } from '@/lib/base/files/edits';
import { formatMarkdown } from '@/lib/base/files/front-matter';
import { oneLine } from '@/lib/base/files/markdown';
import { listFolder } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listSkills } from '@/lib/core/skills/catalog';
import { markGenerated } from '@/lib/core/skills/generated';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { skillName, targetFiles } from '@/lib/signals/proposals/targets';

/** The Agent Skills format's limit. */
const MAX_DESCRIPTION = 1024;
const PHRASINGS_USED = 5;
const ANY_OF = new Intl.ListFormat('en', { type: 'disjunction' });

/** A description that says what the skill does and, in the owner's words, when to use it. */
function describe(summary: string, phrasings: readonly string[]): string {
  // Skill loaders refuse angle brackets here.
  const plain = (text: string) =>
    oneLine(text)
      .replace(/<([^<>]*)>/g, '[$1]')
      .replace(/[<>]/g, '');
  const what = plain(summary).replace(/[.。]$/, '');
  const [, ...others] = uniqueBy([what, ...phrasings.map(plain)], (phrasing) => phrasing.toLowerCase());
  // One word, such as "Review", would call the skill up for unrelated work.
  const asks = others.filter((ask) => !/^\w*$/.test(ask)).slice(0, PHRASINGS_USED);
  for (; ; asks.pop()) {
    const when =
      asks.length > 0 ? `says something like ${ANY_OF.format(asks.map((ask) => `"${ask}"`))}` : 'asks for this';
    const description = `${what}. Use when the user ${when}.`;
    if (description.length <= MAX_DESCRIPTION || asks.length === 0) return description.slice(0, MAX_DESCRIPTION);
  }
}

export function newSkillEdits(pantry: Pantry, proposal: Proposal, change: ChangeOf<'skill'>): FileEdit[] {
  const frontMatter = new Document({
    name: skillName(proposal, change.name),
    description: describe(proposal.title, change.phrasings),
  });
  const text = markGenerated(formatMarkdown({ frontMatter, body: `\n${proposal.draft}` }));
  return targetFiles(pantry, proposal).map((file) => {
    if (listFolder(path.dirname(file)).length === 0) return editTo(file, text);
    throw new PantryError(
      'refused',
      `${path.dirname(file)} already holds a skill, which is never overwritten. Link that skill to the proposal, or accept it under another title.`,
    );
  });
}

/** Adds the owner's phrasings to the description of a skill or command that goes unused. The rest stays as it is. */
export function triggerEdits(pantry: Pantry, proposal: Proposal, change: ChangeOf<'use-existing'>): FileEdit[] {
  const [file] = targetFiles(pantry, proposal);
  const skills = [...listSkills(pantry, proposal.project), ...listSkills(pantry, null)];
  const skill = skills.find((candidate) => candidate.file === file);
  const text = skill && readExact(skill.file);
  const frontMatter = text?.match(/^\uFEFF?---\r?\n[\s\S]*?\r?\n---/)?.[0];
  const described = /^description:.*(?:\r?\n[ \t]+.*)*/m;
  if (!skill || !text || !frontMatter?.match(described) || change.phrasings.length === 0) return [];
  const line = `description: ${JSON.stringify(describe(skill.description, change.phrasings))}`;
  return [editTo(skill.file, frontMatter.replace(described, () => line) + text.slice(frontMatter.length))];
}
