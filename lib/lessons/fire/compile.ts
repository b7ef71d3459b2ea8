import { systemCode } from '@/lib/base/errors';
import { writeFile } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Lesson, triggerKey } from '../files/lesson';
import { loadLessons } from '../files/load';
import { shownPath } from '../files/places';
import { foldPattern } from './match';
import { RememberingReader } from './parsed';
import { SNAPSHOT_VERSION, type Snapshot, snapshotFiles } from './snapshot';

const MAX_MESSAGE_LENGTH = 1500;

function messageFor(lesson: Lesson, text: string, file: () => string): string {
  const label = lesson.status === 'guess' ? `${lesson.id}, a guess that nobody has confirmed` : lesson.id;
  const body =
    text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, MAX_MESSAGE_LENGTH)}… (the rest is in ${file()})` : text;
  return `[${label}] ${body}`;
}

/** The longest piece that every match must hold. Looking for it first spares a hook nearly all of the matching. */
function needleOf(pattern: string): string {
  const pieces = pattern.split(/\{.*\}|[*?/ ]/).filter((piece) => piece !== '.');
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
}

/** Reads the lessons afresh, and stores the result for the next hook if the data folder allows it. */
export function compileSnapshot(pantry: Pantry, location: Location): Snapshot {
  const { checkout } = location;
  const [file, store] = snapshotFiles(pantry, location);
  const reader = new RememberingReader(store);
  const { lessons } = loadLessons(pantry, location, reader);
  const snapshot: Snapshot = {
    v: SNAPSHOT_VERSION,
    checkout,
    sources: reader.sources,
    messages: [],
    triggers: { error: [], command: [], file: [], topic: [] },
  };
  const live = lessons.filter(({ expired }) => !expired);
  for (const lesson of live.toSorted((a, b) => Number(a.status === 'guess') - Number(b.status === 'guess'))) {
    for (const trigger of lesson.triggers) {
      const text = messageFor(lesson, trigger.entry?.inject ?? lesson.text, () =>
        shownPath(pantry, checkout, lesson.file),
      );
      if (snapshot.messages.at(-1)?.text !== text) snapshot.messages.push({ lesson: lesson.id, text });
      const pattern = foldPattern(trigger);
      snapshot.triggers[trigger.on].push([
        needleOf(pattern),
        pattern,
        snapshot.messages.length - 1,
        triggerKey(trigger),
      ]);
    }
  }
  try {
    homePath(pantry);
    writeFile(file, JSON.stringify(snapshot), { fsync: false });
    writeFile(store, reader.stored(), { fsync: false });
  } catch (error) {
    // A data folder that cannot be written costs time on each hook, and nothing else.
    if (!systemCode(error)) throw error;
  }
  return snapshot;
}
