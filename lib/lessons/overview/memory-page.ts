import { unique } from '@/lib/base/collections';
import type { Problem } from '@/lib/base/errors';
import { escapeForAgent, unescapeMarkdown } from '@/lib/base/files/markdown';
import { utcDate } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { listTasks, type TaskSummary } from '@/lib/tasks/overview/list';
import { describeFailure } from '@/lib/tasks/state/progress';
import { type Lesson, type LessonType, openingOf } from '../files/lesson';
import { loadLessons } from '../files/load';

const PREFACE = '<!-- Printed by "pantry-signals lessons state". Change the lessons or tasks, and print it again. -->';

export interface MemoryPage {
  sections: { title: string; lines: string[] }[];
  markdown: string;
  problems: Problem[];
}

const goalOf = ({ contract }: TaskSummary) => escapeForAgent(contract.goal);
const lessonLine = (lesson: Lesson) => `${escapeForAgent(unescapeMarkdown(openingOf(lesson)))} (${lesson.id})`;

function openFailure(task: TaskSummary): string[] {
  const failure = task.failedCycles.at(-1);
  const what = task.block?.evidence ?? (failure && describeFailure(failure));
  return what ? [`${goalOf(task)}: ${escapeForAgent(what)}`] : [];
}

function waitingFor(task: TaskSummary): string[] {
  if (task.block) return [`Unblock "${goalOf(task)}" (${task.block.class})`];
  return task.dropped.length > 0 ? [`Accept or restore the changed checks of "${goalOf(task)}"`] : [];
}

function sectionsOf(lessons: readonly Lesson[], tasks: readonly TaskSummary[]): MemoryPage['sections'] {
  const confirmed = (...types: LessonType[]) =>
    lessons.filter(({ status, type }) => status === 'confirmed' && types.includes(type)).map(lessonLine);
  const questions = lessons.filter(({ type }) => type === 'question');
  const guesses = lessons.filter(({ status, type }) => status === 'guess' && type !== 'question');
  const complete = tasks.filter(({ state }) => state === 'complete');
  const open = tasks.filter(({ state, isSetAside }) => state !== 'complete' && !isSetAside);
  const sections = {
    Now: open.map((task) => `${goalOf(task)} (${task.state}). Next: ${escapeForAgent(task.next)}`),
    'Verified facts': [...confirmed('fact'), ...unique(complete.flatMap((task) => task.confirmed)).map(escapeForAgent)],
    'General rules': confirmed('decision'),
    'Open failures': open.flatMap(openFailure),
    'Lessons learned': confirmed('gotcha', 'lesson'),
    'Waiting for the owner': [
      ...open.flatMap(waitingFor),
      ...questions.map((lesson) => `Answer: ${lessonLine(lesson)}`),
      ...guesses.map((lesson) => `Confirm or drop a guess: ${lessonLine(lesson)}`),
    ],
    'Last session': tasks
      .slice(0, 1)
      .map((task) => `${utcDate(task.updatedAt)}, ${escapeForAgent(task.session)}: ${goalOf(task)} (${task.status})`),
  };
  return Object.entries(sections).map(([title, lines]) => ({ title, lines }));
}

/** A page for `STATE.md`, made from lessons and tasks. It leaves out the lessons kept in the owner's home. */
export async function memoryPage(pantry: Pantry, location: Location): Promise<MemoryPage> {
  const shelf = loadLessons(pantry, location);
  const { tasks, problems } = await listTasks(pantry, location.project);
  const own = shelf.lessons.filter(
    ({ origin, scope, expired }) => !expired && (origin === 'project' || scope === 'project'),
  );
  const sections = sectionsOf(own, tasks);
  const blocks = sections.flatMap(({ title, lines }) => [
    `## ${title}`,
    lines.map((line) => `- ${line}`).join('\n') || 'None.',
  ]);
  return {
    sections,
    markdown: ['# Project state', PREFACE, ...blocks].join('\n\n'),
    problems: [...shelf.problems, ...problems],
  };
}
