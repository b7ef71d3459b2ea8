import { matchesGlob } from '@/lib/base/files/glob';
import { readText, statIfExists } from '@/lib/base/files/text';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied, withWildcards } from '@/lib/core/privacy/redact';
import { rulesReadBy } from '@/lib/core/rules/in-force';
import { type Skill, skillsInReach } from '@/lib/core/skills/catalog';
import { disk } from '@/lib/core/skills/disk';
import { scopeOf } from '@/lib/core/skills/places';
import type { Harness } from '@/lib/harness/harness';
import { timeOf } from '@/lib/signals/outcomes/outcome';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { permissionIn, replacementIn } from '@/lib/signals/proposals/edit-draft';
import type { Life } from '@/lib/signals/proposals/life';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { readersOf, skillName, targetFiles } from '@/lib/signals/proposals/targets';

export interface MadeChange {
  /** Epoch milliseconds. For a change that the owner made unannounced, the time of the verdict. */
  at: number;
  skill: string | null;
  /** The date of the file of a skill that the owner made. */
  fileMadeAt?: number;
  /** The owner says that it is made, and not where. */
  isVouchedFor?: boolean;
}

const WORDS_SHARED = 2 / 3;

/** The candidate whose text holds the most of the wanted words, if it holds enough of them. */
function closest<T>(wanted: string, candidates: readonly T[], textOf: (candidate: T) => string): T | undefined {
  const stems = stemsOf(wanted);
  const scored = candidates.map((candidate) => ({ candidate, share: shareHeld(stems, stemsOf(textOf(candidate))) }));
  return scored.filter(({ share }) => share >= WORDS_SHARED).sort((a, b) => b.share - a.share)[0]?.candidate;
}

/** The outcome log and the index have a name without its denied words, so that is how a skill is known here. */
function skillsOf(pantry: Pantry, proposal: Proposal): Skill[] {
  return skillsInReach(pantry, proposal).map((skill) => ({ ...skill, name: redactDenied(pantry, skill.name) }));
}

function findSkill(pantry: Pantry, proposal: Proposal, change: ChangeOf<'skill'>, applied?: string): Skill | undefined {
  const skills = skillsOf(pantry, proposal);
  const names = [applied, skillName(proposal, change.name)];
  const named = skills.find(({ name, text }) => names.includes(name) || text.includes(proposal.id));
  return named ?? closest(proposal.title, skills, ({ name, description }) => `${name} ${description}`);
}

function ownSkill({ name, file }: Skill, decidedAt: number): MadeChange {
  const stats = statIfExists(file);
  // Not every file system keeps a time of birth.
  return {
    at: decidedAt,
    skill: name,
    fileMadeAt: stats ? Math.min(stats.birthtimeMs || Infinity, stats.mtimeMs) : undefined,
  };
}

/** The owner may do the work first and accept afterwards, so any edit since the proposal was made counts. */
function wasEdited(pantry: Pantry, proposal: Proposal): boolean {
  return targetFiles(pantry, proposal).some((file) => {
    const stats = statIfExists(file);
    return stats?.isFile() && stats.mtimeMs > Date.parse(proposal.created) && readText(file) !== '';
  });
}

/** Whether one of these harnesses loads the rule, as drafted or as the owner worded it. */
export function isRuleRead(pantry: Pantry, { change, draft, project }: Proposal, readers: readonly Harness[]): boolean {
  const rules = rulesReadBy(pantry, project, readers);
  const wordings = [draft.trim().split('\n', 1)[0] ?? '', 'text' in change ? change.text : ''];
  return wordings.some((wording) => closest(wording, rules, ({ text }) => text));
}

/** Whether the harness's settings refuse the commands of a permission rule. */
export function isRefusedBy(pantry: Pantry, { draft, project }: Proposal, { permissions }: Harness): boolean {
  if (!permissions) return false;
  const settings = disk.text(permissions.file(scopeOf(pantry, project))) ?? '';
  return permissionIn(draft).commands.some((command) => settings.includes(permissions.refusing(command.split(/\s+/))));
}

/** Whether the file now reads as an `edit` would leave it. The owner may have found other words for the new text. */
export function isReplaced(pantry: Pantry, proposal: Proposal): boolean {
  const { before, after } = replacementIn(proposal.draft);
  return targetFiles(pantry, proposal).some((file) => {
    const text = disk.text(file)?.replaceAll('\r\n', '\n');
    return text !== undefined && (after.includes(before) ? text.includes(after) : !text.includes(before));
  });
}

/** The change that carries out an accepted proposal, whether `apply` wrote it or the owner did. */
export function findChange(
  pantry: Pantry,
  proposal: Proposal,
  { link, applied }: Partial<Life> = {},
): MadeChange | null {
  const { change } = proposal;
  const at = applied ? timeOf(applied) : Date.parse(proposal.decidedAt ?? '');
  if (link) {
    const skills = skillsOf(pantry, proposal);
    // The word may since have left the deny list.
    const linked =
      skills.find(({ name }) => name === link.skill) ??
      skills.find(({ name }) => link.skill && matchesGlob(withWildcards(link.skill), name));
    return linked ? ownSkill(linked, at) : { at, skill: link.skill ?? null, isVouchedFor: true };
  }
  switch (change.type) {
    case 'skill': {
      const skill = findSkill(pantry, proposal, change, applied?.skill);
      if (!skill) return null;
      return applied ? { at, skill: skill.name } : ownSkill(skill, at);
    }
    case 'rule':
      return applied || isRuleRead(pantry, proposal, readersOf(pantry, proposal).inUse) ? { at, skill: null } : null;
    case 'edit':
      return applied || isReplaced(pantry, proposal) ? { at, skill: null } : null;
    case 'permission': {
      const { inUse } = readersOf(pantry, proposal);
      return applied || inUse.some((harness) => isRefusedBy(pantry, proposal, harness)) ? { at, skill: null } : null;
    }
    case 'use-existing':
    case 'note': {
      const skill = change.type === 'use-existing' && change.what !== 'rule' ? change.name : null;
      return applied || wasEdited(pantry, proposal) ? { at, skill } : null;
    }
    case 'tidy-step':
      return applied || change.coveredBy ? { at, skill: null } : null;
    case 'lesson':
    case 'hook':
      return applied ? { at, skill: null } : null;
  }
}
