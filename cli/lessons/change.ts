import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { removeLesson, restoreLesson } from '@/lib/lessons/change/remove';
import { reviseLesson } from '@/lib/lessons/change/revise';
import type { TriggerOn } from '@/lib/lessons/files/lesson';
import { enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { type JsonOption, print, printable } from '../output';

interface EditOptions extends JsonOption, Partial<Record<TriggerOn | 'drop' | 'evidence', string[]>> {
  type?: string;
}

const here = () => locateWorkplace(process.cwd());

export function edit(id: string, words: string[], options: EditOptions): void {
  const { type, drop, evidence } = options;
  const text = words.length > 0 ? words.join(' ') : undefined;
  const triggers = { errors: options.error, files: options.file, commands: options.command, topics: options.topic };
  if ([text, type, drop, evidence, ...Object.values(triggers)].every((given) => given === undefined)) {
    throw new PantryError('usage', 'Say what to change: give the new text, or a flag such as --error or --drop.');
  }
  const pantry = openPantry();
  const by = enclosingHarnesses(pantry).length > 0 ? 'agent' : 'owner';
  print(options, reviseLesson(pantry, here(), id, { text, type, triggers, drop, evidence }, by), (lesson) =>
    printable(`Saved ${lesson.id}, ${lesson.status === 'guess' ? 'a guess' : 'confirmed'}: ${lesson.file}`),
  );
}

export function remove(id: string, options: JsonOption): void {
  print(options, removeLesson(openPantry(), here(), id), (lesson) =>
    printable(`Removed ${lesson.id}. To bring it back: pantry-signals lessons restore ${lesson.id}`),
  );
}

export function restore(id: string, options: JsonOption): void {
  print(options, restoreLesson(openPantry(), here(), id), (lesson) =>
    printable(`Restored ${lesson.id}: ${lesson.file}`),
  );
}
