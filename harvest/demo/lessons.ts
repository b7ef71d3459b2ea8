import path from 'node:path';
import { eq } from 'drizzle-orm';
import { caches } from '@/db/schema';
import { setFields } from '@/lib/base/files/front-matter';
import { openIndex } from '@/lib/core/pantry/index-db';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import type { Happening } from '@/lib/harness/store';
import { addLesson } from '@/lib/lessons/add/add';
import { confirmAsOwner } from '@/lib/lessons/add/confirm';
import { editLesson, writeEdits } from '@/lib/lessons/files/edit';
import { loadLessons } from '@/lib/lessons/files/load';
import { fireLessons } from '@/lib/lessons/fire/fire';
import type { Moment } from '@/lib/lessons/fire/match';
import { requireLesson } from '@/lib/lessons/judge/list';
import { SPANS_CACHE } from '@/lib/lessons/judge/spans-seen';
import { connect } from '@/lib/setup/connect/connect';
import { type DemoLesson, LESSONS, MOVES, SESSIONS } from './lessons-story';
import { demoSessionId } from './sessions';
import type { DemoScene, DemoStage } from './stage';

const STEP_MS = 70_000;
const HARNESSES_USED = 2;
const CLOSING_WORDS = ['Thanks', 'Looks good', 'Nice'];

function writeLesson(stage: DemoStage, location: Location, { writtenDaysAgo, isGuess, check, ...lesson }: DemoLesson) {
  const pantry = stage.pantryAt(stage.daysAgo(writtenDaysAgo));
  const { id } = addLesson(pantry, location, lesson);
  if (!isGuess) confirmAsOwner(pantry, location, id);
  if (!check) return;
  const written = requireLesson(loadLessons(pantry, location).lessons, id);
  writeEdits([editLesson(written, (markdown) => setFields(markdown, { check }))]);
}

function momentsOf(step: Happening): Moment[] {
  if (step.type === 'edit') return [{ on: 'file', text: step.path }];
  return step.type === 'command' && step.output ? [{ on: 'error', text: step.output }] : [];
}

/** Writes the transcript, and fires the lessons as its hooks would have. */
async function playSession(stage: DemoStage, location: Location, number: number): Promise<void> {
  const [daysAgo = 0, request = '', moves = []] = SESSIONS[number] ?? [];
  const happenings: Happening[] = [
    { type: 'prompt', form: 'prompt', text: request },
    ...moves
      .flatMap((name) => [...MOVES[name]])
      .map((move): Happening => {
        if (!Array.isArray(move)) return { type: 'edit', path: path.join(location.checkout, move.edit) };
        return { type: 'command', command: move[0], failed: move[1] !== undefined, output: move[1] };
      }),
    { type: 'prompt', form: 'prompt', text: CLOSING_WORDS[number % CLOSING_WORDS.length] ?? '' },
  ];
  const steps = happenings.map((step, index) => ({ ...step, at: stage.daysAgo(daysAgo) + index * STEP_MS }));
  const session = demoSessionId('lessons', number);
  const harness = await stage.writeSession(number % HARNESSES_USED, { id: session, cwd: location.checkout, steps });
  for (const step of steps) {
    const moments = momentsOf(step);
    if (moments.length > 0) await fireLessons(stage.pantryAt(step.at), location, { session, harness, moments });
  }
}

/** Lessons on every rung with their firings, a few things to clean up, and one error that has no lesson yet. */
export const stageLessons: DemoScene = async (stage) => {
  const location = locateProject(stage.project('shop'));
  const pantry = stage.pantryAt(stage.now);
  const harnesses = pantry.harnesses.slice(0, HARNESSES_USED).map(({ id }) => id);
  // Privately, since a new file in git would make the receipts of the demo's tasks stale.
  await connect(pantry, location, { harnesses, private: true });
  const story = [
    ...LESSONS.map((lesson) => ({ daysAgo: lesson.writtenDaysAgo, play: () => writeLesson(stage, location, lesson) })),
    ...SESSIONS.map(([daysAgo], number) => ({ daysAgo, play: () => playSession(stage, location, number) })),
  ];
  for (const { play } of story.sort((a, b) => b.daysAgo - a.daysAgo)) await play();
  // The lessons are backdated into weeks that the reviews' harvests have settled.
  openIndex(pantry).delete(caches).where(eq(caches.name, SPANS_CACHE)).run();
  stage.commit(location.checkout, 'Write down what was learned');
};
