import { randomUUID } from 'node:crypto';
import { unique } from '@/lib/base/collections';
import { orReport, PantryError, type Problem } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied, withWildcards } from '@/lib/core/privacy/redact';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { recordedProjects } from '@/lib/core/record/record';
import { emptyContract, isPlaceholder } from '@/lib/tasks/contract/contract';
import { cleanCommand, cleanProse } from '@/lib/tasks/state/clean';
import { contractId } from '@/lib/tasks/state/receipt';
import { approvalOf } from '../state/approvals';
import { backlogFile, type Item, type ItemStatus, readItems, writeItem } from '../state/backlog-file';
import type { Run } from '../state/run';
import { loadRuns } from '../state/store';

export interface NewItem {
  goal: string;
  type?: string;
  checks?: string[];
  scope?: string[];
}

/** An item as a list shows it. */
export interface ListedItem extends Required<Omit<NewItem, 'type'>>, Omit<Item, 'contract'> {
  attempts: number;
  /** Whether `beat` may run it. */
  approved: boolean;
  /** Its latest run, which holds the lease while it is `leased`. */
  run: string | null;
}

/** The projects that may have a backlog: all that are known and `also`, less the excluded ones. */
export function backlogProjects(pantry: Pantry, also: readonly string[] = [], problems?: Problem[]): string[] {
  return unique([...also, ...recordedProjects(pantry, problems)]).filter((one) => !isMarked(pantry, one, 'excluded'));
}

export function requireRunnable(pantry: Pantry, folder: string): Location {
  const location = locateProject(folder);
  if (isMarked(pantry, location.project, 'excluded'))
    throw new PantryError('refused', 'This project is excluded, so nothing is kept or run for it.');
  if (!location.gitDir) throw new PantryError('refused', `${folder} is not in a git repository, which a run needs.`);
  return location;
}

/**
 * The file never says `leased` for a run: that lasts as long as the run's process does. A shared one may say `ready`
 * again after a stash or a switch of branch, which takes back no work that was done.
 */
export function statusOf({ id, status, contract }: Item, runs: readonly Run[]): ItemStatus {
  const latest = runs.find(({ item }) => item === id);
  if (latest?.status === 'running') return 'leased';
  if (status !== 'ready' || !latest) return status;
  if (latest.status === 'review') return 'review';
  return latest.status === 'landed' && latest.contractId === contractId(contract) ? 'landed' : 'ready';
}

export function listedItem(pantry: Pantry, item: Item, runs: readonly Run[]): ListedItem {
  const { contract, ...rest } = item;
  const own = runs.filter((run) => run.item === item.id);
  return {
    ...rest,
    status: statusOf(item, runs),
    goal: redactDenied(pantry, contract.goal),
    attempts: own.reduce((sum, { attempts }) => sum + attempts.length, 0),
    checks: contract.checks,
    scope: contract.scope,
    approved: approvalOf(pantry, item) !== null,
    run: own[0]?.id ?? null,
  };
}

/** Each project's items and runs. What cannot be read goes to `problems`. */
export function readBacklogs(pantry: Pantry, projects: readonly string[], problems: Problem[]) {
  const read = <T>(load: (project: string) => T[]) =>
    projects.flatMap((project) => orReport(problems, project, () => load(project)) ?? []);
  const runs = read((project) => loadRuns(pantry, project, problems));
  return {
    items: read((project) => readItems(pantry, project)),
    runs: runs.toSorted((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt)),
    runsOf: ({ project }: Item) => runs.filter((run) => run.project === project),
  };
}

export function cleanChecks(pantry: Pantry, location: Location, typed: readonly string[]): string[] {
  const checks = typed.map((check) => cleanCommand({ pantry, location }, check));
  if (checks.some(({ hadSecret }) => hadSecret))
    throw new PantryError('usage', 'A check holds a secret, which cannot be stored. Read it from a variable.');
  return checks.flatMap(({ command }) => command || []);
}

/** An item that is redacted and ready to save. */
export async function draftItem(pantry: Pantry, location: Location, input: NewItem): Promise<Item> {
  const prose = await cleanProse({ pantry, location }, input);
  if (isPlaceholder(prose.goal))
    throw new PantryError('usage', 'The goal is empty or a placeholder. Say what will be true when the work is done.');
  const { project } = location;
  return {
    id: `item-${randomUUID().slice(0, 8)}`,
    project,
    status: 'ready',
    contract: {
      ...emptyContract(),
      ...prose,
      scope: prose.scope.map(withWildcards),
      checks: cleanChecks(pantry, location, input.checks ?? []),
    },
    proposal: null,
    file: backlogFile(pantry, project),
  };
}

export function saveItem(pantry: Pantry, item: Item): void {
  const { goal, type, checks, scope } = item.contract;
  const optional = { type: type ?? undefined, proposal: item.proposal ?? undefined };
  writeItem(pantry, item, { status: item.status, goal, checks, scope, ...optional });
}

/** Adds an item at the end. It is not approved. */
export async function addItem(pantry: Pantry, folder: string, input: NewItem): Promise<Item> {
  const item = await draftItem(pantry, requireRunnable(pantry, folder), input);
  saveItem(pantry, item);
  return item;
}

/** The item with this id, or for this proposal, in the first of these projects that has one. */
export function findItem(pantry: Pantry, projects: readonly string[], id: string): Item | undefined {
  const problems: Problem[] = [];
  const item = readBacklogs(pantry, projects, problems).items.find((one) => one.id === id || one.proposal === id);
  const unread = problems.find(({ path }) => path === projects[0]);
  if (!item && unread) throw new PantryError('invalid', unread.reason);
  return item;
}

export function requireItem(pantry: Pantry, projects: readonly string[], id: string): Item {
  const item = findItem(pantry, projects, id);
  if (item) return item;
  throw new PantryError('not-found', `There is no item "${id}". "pantry-signals backlog" lists them.`);
}
