import path from 'node:path';
import { editTo, type FileEdit } from '@/lib/base/files/edits';
import { utcDate } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listSkills } from '@/lib/core/skills/catalog';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { indexEdits } from '../files/generate';
import { parseLesson } from '../files/lesson-file';
import { readKnowledge } from '../files/load';
import { lessonPlaces } from '../files/places';
import { Reader } from '../files/reader';
import { formatLesson, type LessonDraft, nextLessonId } from './draft';
import { failureModeEdits } from './failure-mode';
import { triggersOf } from './natural-triggers';

const MAX_EVIDENCE = 5;

type Source = Pick<Proposal, 'id' | 'kind' | 'change' | 'draft' | 'evidence'>;

/**
 * Today, and later than the evidence, which is thus no repeat of a known error. It is not the time of day, since an
 * apply is refused unless it writes exactly what its preview showed.
 */
function creationTime(pantry: Pantry, { evidence }: Source): number {
  return evidence.reduce((time, { at }) => Math.max(time, Date.parse(at) + 1000), Date.parse(utcDate(pantry.now())));
}

/**
 * What applying a proposal as a lesson would write, worked out and not made: the lesson, the generated index and
 * triggers, and a known failure mode in the skill that it is about. None if the proposal has no trigger
 * (`triggersOf`), or if its lesson exists already.
 *
 * For user scope (`project` is `null`) the lesson goes in `~/.ai/knowledge`, outside every repository, and fires in
 * each connected project. Only hooks fire a lesson, so a project that has not run `init` still needs a rule's line.
 */
export function lessonEdits(pantry: Pantry, project: string | null, proposal: Source): FileEdit[] {
  const triggers = triggersOf(proposal);
  if (!triggers) return [];
  const root = project ?? pantry.userHome;
  const origin = project === null ? 'user' : 'project';
  const existing = readKnowledge(new Reader(), root, origin);
  if (existing.some((lesson) => lesson.proposal === proposal.id)) return [];

  const id = nextLessonId(
    pantry,
    root,
    existing.map((lesson) => lesson.id),
  );
  const file = path.join(lessonPlaces(root).knowledge, `${id}.md`);
  const draft: LessonDraft = {
    type: proposal.change.type === 'lesson' ? 'gotcha' : 'decision',
    // Applying takes the owner's yes.
    status: 'confirmed',
    scope: origin,
    triggers,
    evidence: proposal.evidence
      .slice(-MAX_EVIDENCE)
      .map(({ at, harness, session }) => `${at.slice(0, 10)} ${harness} session ${session}`),
    text: proposal.draft.replace(/^- /, ''),
    proposal: proposal.id,
  };
  const source = formatLesson(id, draft, creationTime(pantry, proposal));
  const lesson = parseLesson(source, { origin, file, entry: 0, defaults: { id, scope: origin } });
  if (!lesson) return [];
  return [
    editTo(file, source),
    ...indexEdits(root, [...existing, lesson]),
    ...failureModeEdits(listSkills(pantry, project), lesson),
  ];
}
