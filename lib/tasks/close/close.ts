import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { iso } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { redactText } from '@/lib/core/privacy/redact';
import { readConnection } from '@/lib/core/projects/connection';
import { worktreesOf } from '@/lib/core/projects/locate';
import { homeRecord, registerProject } from '@/lib/core/record/record';
import { closeIn, type FactOf, factsOf, logBeside } from '../contract/facts';
import { filesOutsideScope } from '../contract/scope';
import { type AgentEvent, eventsOf, type Stint } from '../state/activity';
import type { Task } from '../state/load';
import type { OpenTask } from '../state/open';
import { isHandedOff } from '../state/progress';
import { contractId } from '../state/receipt';
import { appendFact, completeFact } from '../state/record-fact';
import { workFilter } from '../state/tree';
import type { Closing } from './closing';
import { type Judgement, judgeDelivery } from './delivery';

const MAX_LISTED_FILES = 20;
const OUTSIDE_THE_CHECKOUT = /^([/\\]|~[/\\]|[a-z]:|\.\.\/)/i;

/** The edits to the project's own work, with paths relative to whichever checkout they were made in. */
function editsIn({ pantry, location }: OpenTask, events: readonly AgentEvent[]): { at: number; file: string }[] {
  const isWork = workFilter(pantry, location);
  const prefixes = worktreesOf(location)
    .flatMap((worktree) => [path.relative(location.project, worktree), redactText(pantry, worktree, 'index')])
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
export function judgementInForce({ facts, contract }: Task, { workedAt }: Closing): FactOf<'close'> | null {
  const last = closeIn(facts);
  const stands = last?.contractId === contractId(contract);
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
    asIndexed: (check) => redactText(pantry, check, 'index'),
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
