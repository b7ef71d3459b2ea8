// When a lesson gained or lost an error trigger, so that changing one today leaves past weeks' figures as they were.
import { type Document, isSeq } from 'yaml';
import { unique } from '@/lib/base/collections';
import { iso } from '@/lib/base/time';
import { addToList, removeFromList } from './front-matter-lists';
import { type Lesson, TRIGGER_LISTS, type Trigger, toLists } from './lesson';

/** Adds a trigger to a lesson's front matter or drops it, and notes the time if that changed anything. */
export function changeTrigger(
  frontMatter: Document,
  change: 'added' | 'dropped',
  { on, match }: Trigger,
  now: number,
): void {
  const keys = ['triggers', TRIGGER_LISTS[on]];
  const hasChanged =
    change === 'added' ? addToList(frontMatter, keys, [match]) : removeFromList(frontMatter, keys, match);
  if (!hasChanged || on !== 'error') return;
  const entry = frontMatter.createNode({ at: iso(now), change, error: match }, { flow: true });
  const history = frontMatter.get('triggerHistory', true);
  if (isSeq(history)) history.add(entry);
  else frontMatter.set('triggerHistory', frontMatter.createNode([entry]));
}

export interface ErrorSpan {
  match: string;
  from: number;
  until: number;
}

/** The times in which each of a lesson's error triggers, present or past, was in force. */
export function errorSpans({ triggers, triggerHistory, created }: Lesson, end = Number.POSITIVE_INFINITY) {
  const current = toLists(triggers).errors;
  return unique([...current, ...triggerHistory.map(({ error }) => error)]).flatMap((match) => {
    const spans: ErrorSpan[] = [];
    let from = created ?? 0;
    for (const { at, change } of triggerHistory.filter(({ error }) => error === match)) {
      if (change === 'dropped') spans.push({ match, from, until: Date.parse(at) });
      from = Date.parse(at);
    }
    return current.includes(match) ? [...spans, { match, from, until: end }] : spans;
  });
}
