import path from 'node:path';
import { Document } from 'yaml';
import { PantryError } from '@/lib/base/errors';
import { editTo, type FileEdit } from '@/lib/base/files/edits';
import { formatMarkdown } from '@/lib/base/files/front-matter';
import { unescapeMarkdown } from '@/lib/base/files/markdown';
import { listFolder, readExact } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listSkills } from '@/lib/core/skills/catalog';
import { markGenerated } from '@/lib/core/skills/generated';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { draftOf } from '@/lib/signals/proposals/draft';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { skillName, targetFiles } from '@/lib/signals/proposals/targets';
import { asSentence, findDescription, MAX_DESCRIPTION, phrasingsFor, whenToUse, withoutTags } from './description';

const BULLET = /^[ \t]*(?:[-*+]|\d+\.)[ \t]+(.*)/gm;
/** For the full stop and the space that join a sentence on. */
const JOINT = 2;

export function newSkillEdits(pantry: Pantry, proposal: Proposal, change: ChangeOf<'skill'>): FileEdit[] {
  const what = asSentence(withoutTags(proposal.title));
  const asks = phrasingsFor(proposal.title, change.phrasings, MAX_DESCRIPTION - what.length - JOINT);
  const frontMatter = new Document({
    name: skillName(proposal, change.name),
    description: `${what} ${whenToUse(asks)}`,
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

/** What an edited draft asks for: the sentences that the owner wrote into it, then each phrasing in its list. */
function editedAddition(draft: string, drafted: string): string {
  const plain = (text: string) => unescapeMarkdown(text).replaceAll('\\@', '@');
  const asks = [...draft.matchAll(BULLET)].flatMap(([, ask = '']) => plain(ask).trim() || []);
  const draftedSentences = drafted
    .replace(BULLET, '')
    .trim()
    .split(/(?<=\.) /);
  const prose = draftedSentences.reduce((rest, sentence) => rest.replace(sentence, ''), draft.replace(BULLET, ''));
  return `${asSentence(withoutTags(plain(prose)))} ${asks.length > 0 ? whenToUse(asks) : ''}`.trim();
}

/** Adds the owner's phrasings to the description of a skill or command that goes unused. The rest stays as it is. */
export function triggerEdits(pantry: Pantry, proposal: Proposal, change: ChangeOf<'use-existing'>): FileEdit[] {
  const [file] = targetFiles(pantry, proposal);
  const skills = [...listSkills(pantry, proposal.project), ...listSkills(pantry, null)];
  const skill = skills.find((candidate) => candidate.file === file);
  const description = skill && findDescription(readExact(skill.file) ?? '');
  if (!description) return [];

  // A description that is over the limit already is read by a harness that sets none.
  const { length } = description.text;
  const room = length > MAX_DESCRIPTION ? Infinity : MAX_DESCRIPTION - length - JOINT;
  const drafted = draftOf(proposal.title, change);
  const isEdited = proposal.draft !== drafted;
  const fitting = phrasingsFor(description.text, change.phrasings, room);
  const asks = fitting.length > 0 ? fitting : change.phrasings.slice(0, 1);
  const addition = isEdited ? editedAddition(proposal.draft, drafted) : asks.length > 0 && whenToUse(asks);
  if (!addition) return [];
  if (addition.length > room)
    throw new PantryError(
      'refused',
      `The description in ${skill.file} would pass the limit of ${MAX_DESCRIPTION} characters by ${addition.length - room}. Shorten it or this proposal first.`,
    );
  return [editTo(skill.file, description.adding(addition))];
}
