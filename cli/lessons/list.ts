import path from 'node:path';
import { openPantry } from '@/harvest/run/open-pantry';
import { unique } from '@/lib/base/collections';
import { locateWorkplace, readConnection } from '@/lib/core/projects/connection';
import { describeMoved, removedLessons } from '@/lib/lessons/change/remove';
import { refreshIndexesIfAllowed } from '@/lib/lessons/files/generate';
import { loadAllLessons } from '@/lib/lessons/files/load';
import { type Counts, listLessons, requireLesson, type ScoredLesson } from '@/lib/lessons/judge/list';
import { type JsonOption, print, printable, styled, warnOf } from '../output';
import { table } from '../table';

const NONE = [
  'No lessons here yet. Applying a proposal about a repeated error writes one, or add your own:',
  '  pantry-signals lessons add "Run the migrations first" --error "no such table"',
];
const NOT_CONNECTED = 'Hooks fire lessons, and this project has none yet. Run: pantry-signals init';

const countOf = (count: number | null) => String(count ?? 'unknown');

function helpedOf({ helped, notHelped }: Counts): string {
  if (helped === null || notHelped === null) return 'unknown';
  return helped + notHelped === 0 ? '-' : `${helped} of ${helped + notHelped}`;
}

function row(lesson: ScoredLesson): string[] {
  const ons = unique(lesson.triggers.map(({ on }) => on)).join(', ') || '-';
  const counts = [countOf(lesson.fired), helpedOf(lesson), countOf(lesson.cannotTell)];
  const place = lesson.worktree ? `(only in ${path.basename(lesson.worktree)}) ` : '';
  return [lesson.id, lesson.status, lesson.expired ? 'expired' : ons, ...counts, place + lesson.title];
}

function listRemoved(options: JsonOption): void {
  const [pantry, location] = [openPantry(), locateWorkplace(process.cwd())];
  const removed = removedLessons(pantry, location, loadAllLessons(pantry, location));
  const rows = removed.map((lesson) => describeMoved(pantry, location, lesson));
  print(options, rows, () =>
    rows.length === 0
      ? 'No lesson has been removed.'
      : table(
          ['Id', 'File', 'Lesson'],
          rows.map(({ id, file, title }) => [id, file, title]),
        ),
  );
}

export function list(options: JsonOption & { removed?: boolean }): void {
  if (options.removed) {
    listRemoved(options);
    return;
  }
  const location = locateWorkplace(process.cwd());
  const { lessons, problems } = listLessons(openPantry(), location);
  refreshIndexesIfAllowed(location);
  print(options, lessons, () => {
    if (lessons.length === 0) return problems.length > 0 ? 'No lesson could be read.' : NONE;
    const rows = table(['Id', 'Status', 'Fires on', 'Fired', 'Helped', 'Cannot tell', 'Lesson'], lessons.map(row));
    return readConnection(location) ? rows : [...rows, '', styled('yellow', NOT_CONNECTED)];
  });
  warnOf(problems);
}

export function show(id: string, options: JsonOption): void {
  const { lessons, problems } = listLessons(openPantry(), locateWorkplace(process.cwd()));
  warnOf(problems);
  print(options, requireLesson(lessons, id), ({ triggers, firings, ...lesson }) => {
    const triggerRows = triggers.map((one) => [one.on, countOf(one.fired), helpedOf(one), one.match]);
    const firingRows = firings.map(({ at, session, outcome, reason }) => [at.slice(0, 10), session, outcome, reason]);
    return [
      `${styled('bold', lesson.id)}  ${styled('dim', `${lesson.type}, ${lesson.status}, ${lesson.scope}, ${lesson.file}`)}`,
      '',
      printable(lesson.text),
      ...lesson.evidence.map((line) => styled('dim', `Evidence: ${line}`)),
      ...(triggers.length > 0 ? ['', ...table(['On', 'Fired', 'Helped', 'Match'], triggerRows)] : []),
      ...(firings.length > 0 ? ['', ...table(['Date', 'Session', 'Outcome', 'Why'], firingRows)] : []),
    ];
  });
}
