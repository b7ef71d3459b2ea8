import path from 'node:path';
import { unique } from '../collections/collections';
import { openIndex } from '../pantry/index-db';
import { iso } from '../pantry/time';
import { redactText } from '../privacy/redact';
import { readConnection } from '../projects/connection';
import { worktreesOf } from '../projects/locate';
import { homeRecord, registerProject } from '../record/record';
import { type AgentEvent, eventsOf, type Stint } from './activity';
import type { Closing } from './closing';
import { type Judgement, judgeDelivery } from './delivery';
import { type FactOf, factsOf, logBeside } from './facts';
import type { Task } from './load';
import type { OpenTask } from './open';
import { isHandedOff } from './progress';
import { contractId } from './receipt';
import { appendFact, completeFact } from './record-fact';
import { filesOutsideScope } from './scope';
import { workFilter } from './tree';

const MAX_LISTED_FILES = 20;
const OUTSIDE_THE_CHECKOUT = /^([/\\]|~[/\\]|[a-z]:|\.\.\/)/i;

/** The edits to the project's own work, with paths relative to whichever checkout they were made in. */
function editsIn({ pantry, location }: OpenTask, events: readonly AgentEvent[]): { at: number; file: string }[] {
  const isWork = workFilter(pantry, location);
  const prefixes = worktreesOf(location)
    .flatMap((worktree) => [path.relative(location.project, worktree), redactText(pantry, worktree)])
    .map((folder) => `${folder.replaceAll('\\', '/')}/`);
  return events.flatMap(({ type, at, subject }) => {
    const file = subject.slice(prefixes.find((prefix) => subject.startsWith(prefix))?.length);
    return type === 'edit' && !OUTSIDE_THE_CHECKOUT.test(file) && isWork(file) ? [{ at, file }] : [];
  });
}

/** What a session edited against its contract. With no edit in its transcript, its receipt's list of changes serves. */
export function strayEdits(open: OpenTask, stint: Stint): string[] {
  const { contract, facts } = open.task;
  if (contract.scope.length + contract.outOfScope.length === 0) return [];
  const edited = editsIn(open, eventsOf(openIndex(open.pantry), stint)).map(({ file }) => file);
  const receipt = factsOf(facts, 'receipt').findLast(({ session }) => session === stint.session);
  const isSoleAuthor = open.task.sessions.length === 1;
  return filesOutsideScope(contract, edited.length === 0 && isSoleAuthor ? (receipt?.changed ?? []) : unique(edited));
}

/** The judgement that still stands: nothing was done, and the contract is the same, since it was made. */
export function standingJudgement({ facts, contract }: Task, { workedAt }: Closing): FactOf<'close'> | null {
  const last = facts.at(-1);
  const stands = last?.event === 'close' && last.contractId === contractId(contract);
  return stands && Date.parse(last.through) >= Math.floor(workedAt) ? last : null;
}

/** Until `init`, the harvest writes nothing inside a repository, even beside a plan that lies there. */
function logForHarvest({ pantry, location, task }: OpenTask): string {
  if (readConnection(location)) return logBeside(task.plan);
  registerProject(pantry, location.project);
  return path.join(homeRecord(pantry, location.project).plans, path.basename(logBeside(task.plan)));
}

/**
 * Judges a task whose session has closed, and adds that to its log. `tree` is the checkout's fingerprint now.
 * One that was handed off short of its finish line is not over, and gets no judgement.
 */
export function closeTask(
  open: OpenTask,
  stints: readonly Stint[],
  closing: Closing,
  tree: string | null,
): Judgement | null {
  const { pantry, task } = open;
  const events = stints.flatMap((stint) => eventsOf(openIndex(pantry), stint));
  const hasTranscript = stints.some(({ indexed }) => indexed !== undefined);
  // Hours later, a different tree may be someone else's work. Then the transcript says whether this session edited.
  const isTreeTelling = closing.isFresh || !hasTranscript || tree === factsOf(task.facts, 'receipt').at(-1)?.tree;
  const judgement = judgeDelivery(task, {
    commands: events.flatMap(({ type, at, subject, failed }) =>
      type === 'command' ? { at, line: subject, failed } : [],
    ),
    lastEditAt: editsIn(open, events).reduce((last, { at }) => Math.max(last, at), 0),
    tree: isTreeTelling && !task.isSetAside ? tree : null,
    asIndexed: (check) => redactText(pantry, check),
  });
  if (isHandedOff(task.facts) && judgement.delivery !== 'met') return null;
  const outsideScope = unique(stints.flatMap((stint) => strayEdits(open, stint))).slice(0, MAX_LISTED_FILES);
  const fact = completeFact(open, {
    event: 'close',
    ...judgement,
    outsideScope,
    contractId: contractId(task.contract),
    through: iso(closing.workedAt),
    model: stints.at(-1)?.indexed?.model ?? null,
  });
  appendFact(logForHarvest(open), fact);
  return judgement;
}
