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

/** Finds a lesson by its file, its id, or the id of a duplicate that it took in. The first to have a name keeps it. */
class Finder {
  private readonly named = new Map<string, Lesson>();

  add(lesson: Lesson): void {
    const names = [`file ${plainName(lesson.file)}`, `id ${lesson.id}`, ...lesson.merged.map((id) => `merged ${id}`)];
    for (const name of names.map((each) => each.toLowerCase())) if (!this.named.has(name)) this.named.set(name, lesson);
  }

  find(reference: string): Lesson | undefined {
    const name = plainName(reference);
    const asFile = /\.md(#|$)/i.test(reference) ? [`file ${name}`] : [];
    const names = [...asFile, `id ${name}`, `id ${reference.toLowerCase()}`, `merged ${name}`];
    return names.map((each) => this.named.get(each)).find(Boolean);
  }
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
    triggerHistory: [],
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
  const read = reader.parseData(file, 'triggers', (text) => readTriggerEntries(text, file)) ?? [];
  for (const reason of read.filter((entry) => typeof entry === 'string')) report(reason);
  const entries = read.filter((entry) => typeof entry !== 'string');
  if (entries.length === 0) return;
  const finder = new Finder();
  // Ids such as T-1 are only unique within one folder.
  for (const lesson of lessons) if (scope !== 'user' || lesson.scope === scope) finder.add(lesson);
  for (const entry of entries) {
    const inline: string[] = [];
    for (const item of entry.inject.length > 0 ? entry.inject.flatMap(splitReferences) : [entry.id]) {
      const named = /\s/.test(item) ? undefined : finder.find(item);
      if (named) named.triggers.push(...without(entry.triggers, named.triggers));
      else if (entry.inject.length > 0 && !REFERENCE.test(item)) inline.push(item);
      else report(`${entry.id}: there is no lesson ${item} to inject.`);
    }
    if (inline.length === 0) continue;
    const inject = inline.join('\n');
    const id = scope === 'user' && !finder.find(entry.id) ? `user:${entry.id}` : entry.id;
    const owner = finder.find(id);
    const triggers = entry.triggers.map((trigger) => ({ ...trigger, entry: { inject } }));
    if (owner) {
      owner.triggers = [...triggers, ...without(owner.triggers, triggers)];
      continue;
    }
    const lesson = inlineLesson({ ...entry, id }, inject, file, scope);
    lessons.push(lesson);
    finder.add(lesson);
  }
}
