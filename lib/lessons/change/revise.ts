import { PantryError } from '@/lib/base/errors';
import { setFields } from '@/lib/base/files/front-matter';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { addToList } from '../files/front-matter-lists';
import { type LessonStatus, TRIGGER_LISTS, type Trigger, type TriggerLists, toTriggers } from '../files/lesson';
import { loadAllLessons } from '../files/load';
import { shownPath } from '../files/places';
import { changeTrigger } from '../files/trigger-history';
import { requireLesson } from '../judge/list';
import { checkedText, checkedTrigger, checkedType, cleanText } from './checked';
import { saveLesson } from './save';

/** What is left out stays as it is. */
export interface Revision {
  text?: string;
  type?: string;
  /** Each list takes the place of the lesson's own. */
  triggers?: Partial<TriggerLists>;
  /** Triggers to take away, by their text. */
  drop?: string[];
  /** Added to what it has. */
  evidence?: string[];
}

export interface RevisedLesson {
  id: string;
  status: LessonStatus;
  file: string;
}

const isAmong = (triggers: Trigger[], { on, match }: Trigger) =>
  triggers.some((one) => one.on === on && one.match === match);

/** An agent's new wording is a guess again: what was confirmed is the old one. */
export function reviseLesson(
  pantry: Pantry,
  location: Location,
  id: string,
  revision: Revision,
  by: 'owner' | 'agent' = 'owner',
): RevisedLesson {
  const { checkout } = location;
  const { triggers: lists = {}, drop = [], evidence = [] } = revision;
  const lesson = requireLesson(loadAllLessons(pantry, location).lessons, id);
  const text = revision.text === undefined ? lesson.text : checkedText(pantry, checkout, revision.text);
  const type = revision.type === undefined ? lesson.type : checkedType(revision.type);
  const status = by === 'agent' && text !== lesson.text ? 'guess' : lesson.status;

  const unknown = drop.find((match) => !lesson.triggers.some((one) => one.match === match));
  if (unknown !== undefined) throw new PantryError('not-found', `${lesson.id} has no trigger "${unknown}".`);
  const wanted = toTriggers(lists);
  const added = wanted
    .filter((one) => !isAmong(lesson.triggers, one))
    .map((one) => checkedTrigger(pantry, checkout, one));
  const isReplaced = (one: Trigger) =>
    lists[TRIGGER_LISTS[one.on]] !== undefined && !isAmong([...wanted, ...added], one);
  const dropped = lesson.triggers.filter((one) => drop.includes(one.match) || isReplaced(one));
  const entry = lesson.origin !== 'inline' && dropped.find((one) => one.entry);
  if (entry)
    throw new PantryError('refused', `The trigger "${entry.match}" is your entry in triggers.yaml. Change it there.`);

  saveLesson(pantry, lesson, (markdown) => {
    const { frontMatter } = markdown;
    if (text !== lesson.text) {
      setFields(markdown, { title: undefined });
      markdown.body = markdown.body.replace(
        /^(\s*)[\s\S]*?(\n*)$/,
        (_, before, after) => before + text + (after || '\n'),
      );
    }
    if (type !== lesson.type) setFields(markdown, { type });
    if (status !== lesson.status) setFields(markdown, { status });
    for (const trigger of dropped) changeTrigger(frontMatter, 'dropped', trigger, pantry.now());
    for (const trigger of added) changeTrigger(frontMatter, 'added', trigger, pantry.now());
    addToList(
      frontMatter,
      ['evidence'],
      evidence.map((line) => cleanText(pantry, checkout, line)),
    );
  });
  return { id: lesson.id, status, file: shownPath(pantry, checkout, lesson.file) };
}
