// The demo's checks are never run: its receipts are written as facts, and the real harvest judges them.

import { locateProject } from '@/lib/core/projects/locate';
import type { Happening } from '@/lib/harness/store';
import { logSignal, UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { type Contract, emptyContract } from '@/lib/tasks/contract/contract';
import type { NewFact } from '@/lib/tasks/contract/facts';
import { withContract } from '@/lib/tasks/contract/write-contract';
import { SKIPPED_PATTERN } from '@/lib/tasks/gate/texts';
import { planFileFor } from '@/lib/tasks/start/take-up';
import type { OpenTask } from '@/lib/tasks/state/open';
import { checkKey, contractId } from '@/lib/tasks/state/receipt';
import { recordFact } from '@/lib/tasks/state/record-fact';
import { placeOf, readTree } from '@/lib/tasks/state/tree';
import { demoSessionId, planSessions } from './sessions';
import type { DemoScene, DemoStage, ProjectName } from './stage';
import { CHECKS, TASK_STORIES, type TaskStory } from './task-stories';

const STEP_MS = 6 * 60_000;
const SKIPPED_SESSIONS = [14, 41];
const REPLIES = ['yes', 'ok', 'go on', 'thanks'];

type Place = ReturnType<typeof placeOf>;

function receiptOf(story: TaskStory, contract: Contract, place: Place, passed: boolean, run: number): NewFact {
  const tail = passed ? 'All checks passed.' : (story.failure ?? '1 failed, 41 passed');
  const result = { exitCode: passed ? 0 : 1, timedOut: false, ms: 8400, tail };
  return {
    event: 'receipt',
    ...place,
    contract,
    contractId: contractId(contract),
    hypothesis: story.hypotheses?.[run - 1] ?? null,
    results: contract.checks.map((command) => ({ key: checkKey(command), command, ...result })),
    changed: [],
    changedMeanwhile: [],
  };
}

function handoffOf(contract: Contract, place: Place): NewFact {
  return {
    event: 'handoff',
    ...place,
    contractId: contractId(contract),
    next: 'Convert the two oldest pages by hand, then run the check',
    tried: ['A search and replace over every page: it broke the tables'],
    confirmed: ['Only pages from before 2024 fail the check'],
    guesses: ['They were pasted from the old wiki'],
  };
}

/** What happened, in order. A string is the session that takes the task up at that point. */
function factsOf(story: TaskStory, number: number, place: Place): (NewFact | string)[] {
  const checks = story.runs === '' ? [] : [CHECKS[story.project]];
  const contract = { ...emptyContract(), goal: story.goal, type: story.type, checks };
  const agreement = number % 4 === 3 ? 'self-set' : 'agreed';
  const start = (agreed: Contract): NewFact => ({ event: 'start', ...place, contract: agreed, agreement, dirty: [] });
  const runs = [...story.runs].map((letter, run) => receiptOf(story, contract, place, letter === 'p', run));
  switch (story.ending) {
    case 'handed off':
      return [start(contract), ...runs, handoffOf(contract, place)];
    case 'resumed':
      return [start(contract), ...runs.slice(0, -1), demoSessionId('task', number, 'resumed'), ...runs.slice(-1)];
    case 'check replaced': {
      const weaker = { ...contract, checks: ['npm test -- --exclude gift'] };
      const [failed, passed] = [receiptOf(story, contract, place, false, 0), receiptOf(story, weaker, place, true, 1)];
      return [start(contract), failed, start(weaker), passed];
    }
    default:
      return [start(contract), ...runs];
  }
}

function writeTranscript(stage: DemoStage, story: TaskStory, id: string, at: number, replies: number) {
  const texts = [story.goal, ...REPLIES.slice(0, replies)];
  const steps = texts.map((text): Happening => ({ type: 'prompt', form: 'prompt', text }));
  const session = { id, cwd: stage.project(story.project), model: story.model };
  return stage.writeSession(0, { ...session, steps: steps.map((step, turn) => ({ ...step, at: at + turn * 60_000 })) });
}

async function playTask(stage: DemoStage, story: TaskStory, number: number, place: Place): Promise<void> {
  const location = locateProject(stage.project(story.project));
  const session = demoSessionId('task', number);
  let at = stage.daysAgo(story.daysAgo);
  const pantry = { ...stage.pantryAt(at), now: () => at };
  const plan = planFileFor(pantry, location, session);
  const begun = { id: session, project: location.project, sessions: [session], session, plan, isSetAside: false };
  const task = { ...begun, contract: emptyContract(), facts: [], startedAt: at, updatedAt: at };
  let open: OpenTask = { pantry, location, session, task, lastSeq: number * 10 };
  await writeTranscript(stage, story, session, at, story.runs.length + Number(story.daysAgo > 40));

  for (const fact of factsOf(story, number, place)) {
    at += STEP_MS;
    if (typeof fact === 'string') {
      await writeTranscript(stage, { ...story, goal: 'continue' }, fact, at, 0);
      const carried = { ...open.task, session: fact, plan: planFileFor(pantry, location, fact) };
      const carry = (text: string) => withContract(text, carried.contract);
      open = recordFact({ ...open, session: fact, task: carried }, { event: 'resume', from: session }, carry);
    } else if (fact.event === 'start') {
      const { contract } = fact;
      open = recordFact({ ...open, task: { ...open.task, contract } }, fact, (text) => withContract(text, contract));
    } else {
      open = recordFact(open, fact);
    }
  }
}

function logSkips(stage: DemoStage): void {
  const planned = planSessions(stage).filter((_, place) => SKIPPED_SESSIONS.includes(place));
  for (const { project, number, startedAt, harness: nth } of planned) {
    const pantry = stage.pantryAt(startedAt);
    const harness = pantry.harnesses[nth % pantry.harnesses.length]?.id ?? UNKNOWN;
    const signal = { kind: 'loop', pattern: SKIPPED_PATTERN, session: demoSessionId(project, number), harness };
    logSignal(pantry, locateProject(stage.project(project)), { ...signal, source: 'hook' });
  }
}

export const stageTasks: DemoScene = async (stage) => {
  const places = new Map<ProjectName, Place>();
  for (const [number, story] of TASK_STORIES.entries()) {
    const location = locateProject(stage.project(story.project));
    const place = places.get(story.project) ?? placeOf(await readTree(stage.pantryAt(stage.now), location));
    places.set(story.project, place);
    await playTask(stage, story, number, place);
  }
  logSkips(stage);
};
