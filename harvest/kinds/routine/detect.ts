import { typedPatterns } from '@/harvest/drafting/patterns';
import type { Mention } from '@/harvest/drafting/quotes/evidence';
import { namesSomething } from '@/harvest/drafting/quotes/phrasing';
import { draftSkill, type SkillDraft } from '@/harvest/drafting/skill';
import { asTitle } from '@/harvest/drafting/title';
import { afterthoughtRule, branchRule, mannerRule } from '@/harvest/drafting/unasked';
import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { choreChange } from '@/lib/tidy/chores';
import type { Detector } from '../detector';
import { errorGroups } from '../loop/errors-groups';
import { pitfallsOf } from './pitfalls';

const isMinor = ({ steps, job = '' }: Group) => !steps && jobOf(job)?.minor === true;

/** A stray request for a common job, among others that only name the same thing and had no step in common. */
function isMedley({ job, clauses }: Group, { isAgreed, done }: SkillDraft): boolean {
  return !job && !isAgreed && done.length === 0 && clauses.some(({ clause }) => clause.job);
}

/** "Commit" and "ship it" are quicker to type than the name of any skill. */
function savesNoTyping(group: Group, mentions: Mention[]): boolean {
  if (!isMinor(group)) return false;
  const saysMore = mentions.filter(({ quote }) => namesSomething(quote));
  return saysMore.length * 3 < mentions.length * 2;
}

/** The same request across sessions: a skill, a rule if it is an afterthought, or a step of `tidy` if it is a chore. */
export const detect: Detector = async (history) => {
  const errors = await errorGroups(history);
  return typedPatterns(history, 'routine', (group, mentions, cases, project) => {
    if (savesNoTyping(group, mentions)) return null;
    const skill = draftSkill(group, mentions, cases, (commands) => pitfallsOf(history, errors, cases, commands));
    const { draft } = skill;
    const { phrasings, commands } = draft.change;
    const request = { title: draft.title, phrasings, commands };
    // Chores are known by their English words, which a common job's gist has whatever the owner's language.
    const chore =
      choreChange(history.pantry, project, request) ??
      choreChange(history.pantry, project, { ...request, phrasings: [draft.gist] });
    if (chore) return { ...draft, thin: !chore.coveredBy && chore.commands.length === 0, change: chore };
    if (skill.hasItsSkill || isMedley(group, skill) || (draft.thin && isMinor(group))) return null;
    const rule =
      afterthoughtRule(history.db, group, cases, skill) ?? mannerRule(cases, skill) ?? branchRule(cases, skill);
    if (!rule) return draft;
    return {
      ...draft,
      title: asTitle(rule.title),
      why: `${draft.why} With a rule, you need not ask.`,
      thin: rule.thin,
      change: { type: 'rule', file: 'rules', text: rule.text, citations: phrasings },
    };
  });
};
