import { openPantry } from '@/harvest/run/open-pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { addLesson } from '@/lib/lessons/add/add';
import { type TriggerOn, toTriggers } from '@/lib/lessons/files/lesson';
import { currentSession } from '@/lib/tasks/gate/agreement';
import { type JsonOption, print, printable } from '../output';

interface AddOptions extends JsonOption, Partial<Record<TriggerOn, string[]>> {
  type: string;
  scope: string;
  evidence?: string[];
  session?: string;
}

export function add(words: string[], options: AddOptions): void {
  const pantry = openPantry();
  const location = locateWorkplace(process.cwd());
  const { type, scope, evidence } = options;
  const triggers = { errors: options.error, files: options.file, commands: options.command, topics: options.topic };
  const session = options.session ?? currentSession(pantry, location)?.session;
  const added = addLesson(pantry, location, { text: words.join(' '), type, scope, triggers, evidence, session });
  const isSilent = toTriggers(triggers).length === 0 && !scope.startsWith('lib:');
  print(options, added, ({ id, file, existed }) => {
    if (existed) return printable(`${id} says that already (${file}).`);
    return [
      `Added ${id} as a guess: ${file}`,
      ...(isSilent
        ? [`It has no trigger, so it will not fire. Add one: pantry-signals lessons edit ${id} --error <text>`]
        : []),
      `Once it is proven: pantry-signals lessons confirm ${id}`,
    ].map(printable);
  });
}
