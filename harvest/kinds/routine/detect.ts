import type { Mention } from '@/harvest/drafting/evidence';
import { typedPatterns } from '@/harvest/drafting/patterns';
import { namesSomething } from '@/harvest/drafting/phrasing';
import { draftSkill } from '@/harvest/drafting/skill';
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

/** The same request across sessions: a skill, or a step of `tidy` if the request is a maintenance chore. */
export const detect: Detector = (history) =>
  typedPatterns(history, 'routine', (group, mentions, project) => {
    if (savesNoTyping(group, mentions)) return null;
    const draft = draftSkill(history.db, group, mentions);
    const { phrasings, commands } = draft.change;
    const request = { title: draft.title, phrasings, commands };
    // Chores are known by their English words, which a common job's gist has whatever the owner's language.
    const chore =
      choreChange(history.pantry, project, request) ??
      choreChange(history.pantry, project, { ...request, phrasings: [draft.gist] });
    return chore ? { ...draft, change: chore } : draft;
  });
