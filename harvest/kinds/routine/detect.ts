import type { Mention } from '@/harvest/drafting/evidence';
import { typedPatterns } from '@/harvest/drafting/patterns';
import { namesSomething } from '@/harvest/drafting/phrasing';
import { draftSkill } from '@/harvest/drafting/skill';
import { asTitle } from '@/harvest/drafting/title';
import { afterthoughtRule, branchRule, mannerRule } from '@/harvest/drafting/unasked';
import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { choreChange } from '@/lib/tidy/chores';
import type { Detector } from '../detector';

/** "Commit" and "ship it" are quicker to type than the name of any skill. */
function savesNoTyping(group: Group, mentions: Mention[]): boolean {
  if (group.steps || !jobOf(group.job ?? '')?.minor) return false;
  const saysMore = mentions.filter(({ quote }) => namesSomething(quote));
  return saysMore.length * 3 < mentions.length * 2;
}

/** The same request across sessions: a skill, a rule if it is an afterthought, or a step of `tidy` if it is a chore. */
export const detect: Detector = (history) =>
  typedPatterns(history, 'routine', (group, mentions, cases, project) => {
    if (savesNoTyping(group, mentions)) return null;
    const skill = draftSkill(group, mentions, cases);
    const { draft } = skill;
    const { phrasings, commands } = draft.change;
    const request = { title: draft.title, phrasings, commands };
    // Chores are known by their English words, which a common job's gist has whatever the owner's language.
    const chore =
      choreChange(history.pantry, project, request) ??
      choreChange(history.pantry, project, { ...request, phrasings: [draft.gist] });
    if (chore) return { ...draft, thin: !chore.coveredBy && chore.commands.length === 0, change: chore };
    if (skill.hasItsSkill) return null;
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
