import path from 'node:path';
import { unique } from '@/lib/base/collections';
import type { Problem } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, worktreesOf } from '@/lib/core/projects/locate';
import type { Lesson } from './lesson';
import { parseLesson, splitEntries } from './lesson-file';
import { type Dependencies, parseLibrary, readDependencies } from './manifests';
import { lessonPlaces } from './places';
import { Reader } from './reader';
import { addTriggerEntries } from './trigger-entries';

const NOT_A_LESSON = /^([._]|(readme|index|template)\.md$)/i;
/** Enough for a Go module's path, kept as folders. */
const MAX_LIBRARY_DEPTH = 5;

export const isLessonName = (name: string) => /\.md$/i.test(name) && !NOT_A_LESSON.test(name);
const stemOf = (file: string) => path.basename(file).replace(/\.md$/i, '');
/** `K-0002-ports.md` holds K-0002. */
const idInName = (name: string) => /^[A-Z]-\d+(?=[-_. ])/.exec(name)?.[0] ?? stemOf(name);

function reportSubfolders(reader: Reader, folder: string, names: string[]): void {
  for (const name of names.filter((one) => !/\.|^_|^archived?$/i.test(one))) {
    const inner = path.join(folder, name);
    if (!reader.list(inner).some(isLessonName)) continue;
    reader.problems.push({ path: inner, reason: 'Lessons in a subfolder are not read. Move them up into knowledge/.' });
  }
}

/** The lessons in one folder, as their files have them, retired ones included. */
export function readLessonFolder(
  reader: Reader,
  folder: string,
  origin: 'project' | 'user',
  skip?: ReadonlySet<string>,
): Lesson[] {
  const names = reader.list(folder).filter((name) => !skip?.has(name));
  reportSubfolders(reader, folder, names);
  return names.filter(isLessonName).flatMap((name) => {
    const file = path.join(folder, name);
    const defaults = { id: idInName(name), scope: origin };
    return reader.parseData(file, origin, (text) => parseLesson(text, { origin, file, entry: 0, defaults })) ?? [];
  });
}

/** The lessons in force in one `knowledge` folder. */
export function readKnowledge(reader: Reader, root: string, origin: 'project' | 'user'): Lesson[] {
  return readLessonFolder(reader, lessonPlaces(root).knowledge, origin).filter(({ isRetired }) => !isRetired);
}

/** This checkout, the main one, and then the other worktrees that may be read. */
export function checkoutsOf(pantry: Pantry, location: Location): string[] {
  const others = worktreesOf(location).filter((worktree) => !isMarked(pantry, worktree, 'excluded'));
  return unique([location.checkout, location.project, ...others]);
}

/** The first checkout's lessons, and those that only a later one has: a new one is rarely committed at once. */
function readProject(reader: Reader, { project, checkout }: Location, roots: readonly string[]): Lesson[] {
  const seen = new Set<string>();
  return roots.flatMap((root, index) => {
    const { knowledge, archive } = lessonPlaces(root);
    const lessons = readLessonFolder(reader, knowledge, 'project', seen);
    if (index < roots.length - 1)
      for (const name of [...reader.list(knowledge), ...reader.list(archive)]) seen.add(name);
    return root === checkout || root === project ? lessons : lessons.map((lesson) => ({ ...lesson, worktree: root }));
  });
}

function libraryFiles(reader: Reader, folder: string, depth = 1): string[] {
  return reader.list(folder).flatMap((name) => {
    const file = path.join(folder, name);
    if (/\.md$/i.test(name)) return isLessonName(name) ? [file] : [];
    return depth < MAX_LIBRARY_DEPTH && !name.startsWith('.') ? libraryFiles(reader, file, depth + 1) : [];
  });
}

/** The lessons about the libraries that the project depends on, at any major version. */
function readLibraries(reader: Reader, userHome: string, dependencies: () => Dependencies): Lesson[] {
  const folder = lessonPlaces(userHome).libraries;
  return libraryFiles(reader, folder).flatMap((file) => {
    const name = path.relative(folder, file).replaceAll('\\', '/').replace(/\.md$/i, '');
    const library = parseLibrary(name);
    if (!library) reader.problems.push({ path: file, reason: 'Name it <name>@<major>.md, such as zod@4.md.' });
    if (!library || ['none', 'unknown'].includes(dependencies().use(library))) return [];
    const entries = reader.parse(file, (text) => splitEntries(text, 'library')) ?? [];
    return entries.flatMap((source, entry) => {
      const defaults = { id: entry === 0 ? name : `${name}-${entry + 1}`, scope: `lib:${name}` };
      const lesson = reader.attempt(file, () => parseLesson(source, { origin: 'library', file, entry, defaults }));
      // Nothing else would ever bring a library's plain notes to the model.
      if (lesson?.triggers.length === 0) lesson.triggers.push({ on: 'topic', match: library.name });
      return lesson ?? [];
    });
  });
}

/** The first lesson keeps a contested id. A later one is told apart by its file's name. */
function withUniqueIds(reader: Reader, lessons: Lesson[]): Lesson[] {
  const taken = new Set<string>();
  const isNamedAfterId = (lesson: Lesson) => lesson.origin === 'project' && stemOf(lesson.file) === lesson.id;
  for (const lesson of lessons.toSorted((a, b) => Number(isNamedAfterId(b)) - Number(isNamedAfterId(a)))) {
    if (taken.has(lesson.id)) {
      const id = `${lesson.origin === 'user' ? 'user' : stemOf(lesson.file)}:${lesson.id}`;
      const reason = `Another lesson has the id ${lesson.id}, so this one goes by ${id}. Give it an id of its own.`;
      if (lesson.origin === 'project') reader.problems.push({ path: lesson.file, reason });
      lesson.id = id;
    }
    taken.add(lesson.id);
  }
  return lessons;
}

function triggerFiles(root: string): string[] {
  const { triggers } = lessonPlaces(root);
  return [triggers, triggers.replace(/yaml$/, 'yml')];
}

export interface LoadedLessons {
  lessons: Lesson[];
  retired: Lesson[];
  problems: Problem[];
}

function load(pantry: Pantry, location: Location, reader: Reader, roots: readonly string[]): LoadedLessons {
  let manifests: Dependencies | undefined;
  const dependencies = () => {
    manifests ??= readDependencies(reader, location.checkout);
    return manifests;
  };
  const isHome = location.checkout === pantry.userHome;
  const all = [
    ...readProject(reader, location, roots),
    ...(isHome ? [] : readLessonFolder(reader, lessonPlaces(pantry.userHome).knowledge, 'user')),
    ...readLibraries(reader, pantry.userHome, dependencies),
  ];
  const lessons = withUniqueIds(
    reader,
    all.filter(({ isRetired }) => !isRetired),
  );
  for (const lesson of lessons) {
    if (lesson.warning) reader.problems.push({ path: lesson.file, reason: lesson.warning });
    const library = lesson.scope.startsWith('lib:') ? parseLibrary(lesson.scope.slice('lib:'.length)) : null;
    lesson.expired = library !== null && ['none', 'other-major'].includes(dependencies().use(library));
  }
  for (const file of triggerFiles(location.checkout)) addTriggerEntries(reader, file, 'project', lessons);
  for (const file of isHome ? [] : triggerFiles(pantry.userHome)) addTriggerEntries(reader, file, 'user', lessons);
  return { lessons, retired: all.filter(({ isRetired }) => isRetired), problems: reader.problems };
}

/** Every lesson that bears on a checkout: its own, the owner's, and its libraries'. It writes nothing. */
export function loadLessons(pantry: Pantry, location: Location, reader = new Reader()): LoadedLessons {
  return load(pantry, location, reader, unique([location.checkout, location.project]));
}

/** The same, with those written in the project's other worktrees. */
export function loadAllLessons(pantry: Pantry, location: Location): LoadedLessons {
  return load(pantry, location, new Reader(), checkoutsOf(pantry, location));
}
