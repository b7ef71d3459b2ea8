// Joins the entries of a hand-written trigger file to the lessons that they name.
import path from 'node:path';
import type { Lesson, Trigger } from './lesson';
import type { Reader } from './reader';
import { readTriggerEntries, type TriggerEntry } from './trigger-file';

/** An id or a lesson's file, as opposed to text for the model. */
const REFERENCE = /^(?:[A-Z]-\d+|\S+\/[A-Z]-\d+|\S*(?:knowledge\/\S+|[A-Z]-\d+\S*)\.md)(?:#\S*)?$/;

const plainName = (name: string) => path.basename(name.replace(/#.*/, '').toLowerCase(), '.md');
const isSameTrigger = (a: Trigger, b: Trigger) => a.on === b.on && a.match === b.match;
const without = (triggers: Trigger[], others: Trigger[]) =>
  triggers.filter((one) => !others.some((other) => isSameTrigger(one, other)));

/** By its id, its file, or the id of a duplicate that it took in. */
function findLesson(lessons: readonly Lesson[], reference: string): Lesson | undefined {
  const name = plainName(reference);
  const isFile = /\.md(#|$)/i.test(reference);
  return (
    lessons.find(({ file }) => isFile && plainName(file) === name) ??
    lessons.find(({ id }) => [name, reference.toLowerCase()].includes(id.toLowerCase())) ??
    lessons.find(({ merged }) => merged.some((id) => id.toLowerCase() === name))
  );
}

/** `K-0001, K-0002` is two references. */
function splitReferences(item: string): string[] {
  const parts = item.split(/[\s,]+/);
  return parts.every((part) => REFERENCE.test(part)) ? parts : [item];
}

function inlineLesson({ id, triggers, guess }: TriggerEntry, text: string, file: string, scope: string): Lesson {
  return {
    id,
    type: 'lesson',
    status: guess ? 'guess' : 'confirmed',
    scope,
    text,
    triggers,
    evidence: [],
    created: null,
    counters: { fired: 0, helped: 0 },
    logged: { fired: 0, helped: 0 },
    check: null,
    proposal: null,
    session: null,
    merged: [],
    origin: 'inline',
    file,
    entry: 0,
    expired: false,
  };
}

/** Gives each entry's triggers to the lesson that it names, or adds a lesson made of its inline text. */
export function addTriggerEntries(reader: Reader, file: string, scope: 'project' | 'user', lessons: Lesson[]): void {
  const report = (reason: string) => reader.problems.push({ path: file, reason });
  // Ids such as T-1 are only unique within one folder.
  const find = (name: string) =>
    findLesson(scope === 'user' ? lessons.filter((lesson) => lesson.scope === scope) : lessons, name);
  for (const entry of reader.parse(file, (text) => readTriggerEntries(text, file, report)) ?? []) {
    const inline: string[] = [];
    for (const item of entry.inject.length > 0 ? entry.inject.flatMap(splitReferences) : [entry.id]) {
      const named = /\s/.test(item) ? undefined : find(item);
      if (named) named.triggers.push(...without(entry.triggers, named.triggers));
      else if (entry.inject.length > 0 && !REFERENCE.test(item)) inline.push(item);
      else report(`${entry.id}: there is no lesson ${item} to inject.`);
    }
    if (inline.length === 0) continue;
    const inject = inline.join('\n');
    const id = scope === 'user' && !find(entry.id) ? `user:${entry.id}` : entry.id;
    const owner = find(id);
    const triggers = entry.triggers.map((trigger) => ({ ...trigger, entry: { inject } }));
    if (owner) owner.triggers = [...triggers, ...without(owner.triggers, triggers)];
    else lessons.push(inlineLesson({ ...entry, id }, inject, file, scope));
  }
}
