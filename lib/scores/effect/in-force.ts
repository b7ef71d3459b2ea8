// Whether a change reached a session: its file loaded, its skill invoked or its lesson fired.

import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { rulesInForce } from '@/lib/core/rules/in-force';
import { Rulebook } from '@/lib/core/rules/rulebook';
import { skillsInReach } from '@/lib/core/skills/catalog';
import type { Harness } from '@/lib/harness/harness';
import { loadLessons } from '@/lib/lessons/files/load';
import { Reader } from '@/lib/lessons/files/reader';
import { readFirings } from '@/lib/lessons/judge/firings';
import { firingsByLesson } from '@/lib/lessons/judge/score';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { readersOf, targetFiles } from '@/lib/signals/proposals/targets';
import { type InSession, keyOf } from './actions';
import { isRefusedBy, isReplaced, isRuleRead, type MadeChange } from './find-change';
import type { SkillUse } from './skill-uses';

export interface Force {
  /** `null` where no transcript would show it, as for a note that the agent may or may not read. */
  by: 'loaded' | 'invoked' | 'fired' | null;
  reaches(session: InSession): boolean;
}

export const UNSEEN: Force = { by: null, reaches: () => false };

function seenIn(by: Force['by'], sessions: readonly InSession[]): Force {
  const keys = new Set(sessions.map(keyOf));
  return { by, reaches: (session) => keys.has(keyOf(session)) };
}

function loadedBy(harnesses: readonly Harness[]): Force {
  return { by: 'loaded', reaches: ({ harness }) => harnesses.some(({ id }) => id === harness) };
}

function fired(pantry: Pantry, { id, projects }: Proposal): Force {
  const firings = projects.flatMap((project) => {
    const location = locateProject(project);
    const lessons = loadLessons(pantry, location).lessons.filter(({ proposal }) => proposal === id);
    const log = readFirings(pantry, location, new Reader());
    return log ? lessons.flatMap(firingsByLesson(log)) : [null];
  });
  return firings.every((firing) => firing !== null) ? seenIn('fired', firings) : UNSEEN;
}

/** For a change to a file that was there already: a rules file is loaded, and a skill's file is invoked. */
function throughFile(pantry: Pantry, proposal: Proposal, uses: readonly SkillUse[]): Force {
  const [target = ''] = targetFiles(pantry, proposal);
  const { inUse } = readersOf(pantry, proposal);
  const book = new Rulebook(pantry, proposal.project);
  const loads = (harness: Harness) =>
    rulesInForce(pantry, proposal.project, [harness]).some(({ file }) => book.realPath(file) === book.realPath(target));
  const readers = inUse.filter(loads);
  const skill = skillsInReach(pantry, proposal).find(
    ({ file }) => file === target || (path.basename(file) === 'SKILL.md' && isInside(path.dirname(file), target)),
  );
  if (readers.length === 0 && !skill) return UNSEEN;
  if (proposal.change.type === 'edit' && !isReplaced(pantry, proposal)) return loadedBy([]);
  return readers.length > 0 ? loadedBy(readers) : invoked(skill?.name, uses);
}

function invoked(name: string | undefined, uses: readonly SkillUse[]): Force {
  return seenIn(
    'invoked',
    uses.filter(({ skill }) => skill === name),
  );
}

/** Files are read as they are now, so a rule that was taken out again has reached nobody. */
export function forceOf(pantry: Pantry, proposal: Proposal, change: MadeChange, uses: readonly SkillUse[]): Force {
  if (change.skill) return invoked(change.skill, uses);
  if (change.isVouchedFor) return loadedBy(pantry.harnesses);
  const reads = (harness: Harness) => isRuleRead(pantry, proposal, [harness]);
  switch (proposal.change.type) {
    case 'rule':
      return loadedBy(readersOf(pantry, proposal).inUse.filter(reads));
    case 'permission':
      return loadedBy(
        readersOf(pantry, proposal).inUse.filter((one) => isRefusedBy(pantry, proposal, one) || reads(one)),
      );
    case 'lesson':
      return fired(pantry, proposal);
    case 'edit':
    case 'note':
    case 'use-existing':
      return throughFile(pantry, proposal, uses);
    case 'skill':
    case 'tidy-step':
    case 'hook':
      return UNSEEN;
  }
}
