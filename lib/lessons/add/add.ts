import fs from 'node:fs';
import path from 'node:path';
import { PantryError, systemCode } from '@/lib/base/errors';
import { readText } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { registerProject } from '@/lib/core/record/record';
import { checkedText, checkedTrigger, checkedType, cleanText } from '../change/checked';
import { editText, writeEdits } from '../files/edit';
import { refreshIndexes } from '../files/generate';
import { type LessonStatus, type TriggerLists, toLists, toTriggers } from '../files/lesson';
import { splitEntries } from '../files/lesson-file';
import { loadLessons } from '../files/load';
import { parseLibrary } from '../files/manifests';
import { lessonPlaces, shownPath } from '../files/places';
import { formatLesson, type LessonDraft, nextLessonId } from './draft';

const MAX_INDEX_PASSES = 10;

export interface NewLesson {
  text: string;
  /** One of `LESSON_TYPES`; `lesson` by default. */
  type?: string;
  /** `project` (the default), `user` or `lib:<name>@<major>`. */
  scope?: string;
  triggers?: Partial<TriggerLists>;
  evidence?: string[];
  /** The session that learned it. */
  session?: string;
}

export interface AddedLesson {
  id: string;
  status: LessonStatus;
  /** Relative to the checkout, or starting with `~/`. */
  file: string;
  /** The same lesson was there already, and nothing was written. */
  existed: boolean;
}

function toDraft(pantry: Pantry, { checkout }: Location, input: NewLesson): LessonDraft {
  return {
    type: checkedType(input.type ?? 'lesson'),
    status: 'guess',
    scope: (input.scope ?? 'project').toLowerCase(),
    triggers: toLists(toTriggers(input.triggers ?? {}).map((trigger) => checkedTrigger(pantry, checkout, trigger))),
    evidence: (input.evidence ?? []).map((line) => cleanText(pantry, checkout, line)),
    text: checkedText(pantry, checkout, input.text),
    session: input.session,
  };
}

function addToLibrary(pantry: Pantry, draft: LessonDraft): { id: string; file: string } {
  const name = draft.scope.slice('lib:'.length);
  if (!draft.scope.startsWith('lib:') || !parseLibrary(name)) {
    throw new PantryError('usage', `There is no scope "${draft.scope}". Use project, user or lib:<name>@<major>.`);
  }
  const file = path.join(lessonPlaces(pantry.userHome).libraries, `${name}.md`);
  const text = readText(file)?.trimEnd() ?? '';
  let number = text ? splitEntries(text, 'library').length + 1 : 1;
  while (text.includes(`${name}-${number}`)) number++;
  const id = `${name}-${number}`;
  writeEdits([editText(file, `${text && `${text}\n\n`}${formatLesson(id, draft, pantry.now())}`)]);
  return { id, file };
}

/** Needs no lock: of two processes that pick one id, only one can create its file. */
function addToKnowledge(
  pantry: Pantry,
  root: string,
  draft: LessonDraft,
  taken: string[],
): { id: string; file: string } {
  const id = nextLessonId(pantry, root, taken);
  const file = path.join(lessonPlaces(root).knowledge, `${id}.md`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(file, formatLesson(id, draft, pantry.now()), { flag: 'wx', flush: true });
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error;
    return addToKnowledge(pantry, root, draft, [...taken, id]);
  }
  // Another process may have added a lesson while this one wrote the index.
  for (let pass = 0; pass < MAX_INDEX_PASSES; pass++) {
    if (refreshIndexes(root).written.length === 0) break;
  }
  return { id, file };
}

/** Lets the dashboard find a project that has had no session yet. */
function makeKnown(pantry: Pantry, { project }: Location): void {
  try {
    registerProject(pantry, project);
  } catch (error) {
    // In a sandbox the data folder is out of reach. The session's transcript then makes the project known.
    if (!systemCode(error)) throw error;
  }
}

/** Writes a redacted guess. For a project's lesson, only the checkout need be writable. */
export function addLesson(pantry: Pantry, location: Location, input: NewLesson): AddedLesson {
  const draft = toDraft(pantry, location, input);
  const { lessons } = loadLessons(pantry, location);
  const shown = (file: string) => shownPath(pantry, location.checkout, file);
  const triggers = JSON.stringify(draft.triggers);
  const same = lessons.find(
    (lesson) =>
      lesson.text === draft.text &&
      lesson.scope === draft.scope &&
      JSON.stringify(toLists(lesson.triggers)) === triggers,
  );
  if (same) return { id: same.id, status: same.status, file: shown(same.file), existed: true };

  const root = { project: location.checkout, user: pantry.userHome }[draft.scope];
  const taken = lessons.map(({ id }) => id);
  const { id, file } =
    typeof root === 'string' ? addToKnowledge(pantry, root, draft, taken) : addToLibrary(pantry, draft);
  makeKnown(pantry, location);
  return { id, status: 'guess', file: shown(file), existed: false };
}
