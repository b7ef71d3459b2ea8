import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { messageOf, PantryError, type Problem } from '@/lib/base/errors';
import { readLines } from '@/lib/base/files/jsonl';
import { safeName } from '@/lib/base/files/names';
import { listFolder, stampOf, statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Contract, emptyContract } from '../contract/contract';
import { type Fact, factSchema } from '../contract/facts';
import { planFolders, readPlan, sessionInName, type TaskPlan } from '../contract/plan-file';

/** One finish line, through every session that worked towards it. */
export interface Task {
  /** The id of the session that began it, with `.2` for that session's second task. */
  id: string;
  project: string;
  contract: Contract;
  /** In the order in which they took it up. */
  sessions: string[];
  /** The session that has it now, whose plan holds the contract. */
  session: string;
  plan: string;
  /** Its session has since begun another task, so `contract` is the last one recorded. */
  isSetAside: boolean;
  /** Oldest first. */
  facts: Fact[];
  /** Epoch milliseconds. */
  startedAt: number;
  updatedAt: number;
}

export interface ProjectTasks {
  /** The most recently active first. */
  tasks: Task[];
  /** The task that each session is on, by `safeName` of its id. */
  bySession: Map<string, Task>;
  /** Why a session's plan or log could not be read, by the same key. */
  unreadable: Map<string, PantryError>;
  problems: Problem[];
  lastSeq: number;
}

interface SessionFiles {
  plans: (TaskPlan & { changedAt: number })[];
  /** For each of them, the `seq` of the last fact that a command wrote beside it. */
  lastWrites: Map<string, number>;
}

/** The inbox asks for tasks on every render, so a file is parsed again only when it has changed. */
function remembering<T>(read: (file: string) => T): (file: string) => T & { changedAt: number } {
  const known = new Map<string, { stamp: string; value: T & { changedAt: number } }>();
  return (file) => {
    const stats = statIfExists(file);
    const stamp = stats ? `${stampOf(stats)}:${stats.ctimeMs}` : '';
    const entry = known.get(file);
    if (entry?.stamp === stamp) return entry.value;
    const value = { ...read(file), changedAt: stats?.mtimeMs ?? 0 };
    known.set(file, { stamp, value });
    return value;
  };
}

const planAt = remembering(readPlan);
const logAt = remembering((file) => readLines(file, factSchema));

function readFiles(folders: string[], { problems, unreadable }: ProjectTasks) {
  const facts = new Map<string, Fact>();
  const sessions = new Map<string, SessionFiles>();
  for (const file of folders.flatMap((folder) => listFolder(folder).map((name) => path.join(folder, name)))) {
    const name = sessionInName(path.basename(file));
    if (name === undefined) continue;
    const files: SessionFiles = sessions.get(name) ?? { plans: [], lastWrites: new Map() };
    sessions.set(name, files);
    try {
      if (file.endsWith('.md')) {
        files.plans.push(planAt(file));
        continue;
      }
      const log = logAt(file);
      if (log.newer) throw new PantryError('newer-version', `${file} was written by a newer Pantry Signals. Upgrade.`);
      problems.push(...log.problems);
      const lastWrite = log.lines.findLast(({ event }) => event !== 'close')?.seq ?? 0;
      files.lastWrites.set(file.replace(/\.jsonl$/, '.md'), lastWrite);
      for (const fact of log.lines) facts.set(fact.id, fact);
    } catch (error) {
      problems.push({ path: file, reason: messageOf(error) });
      unreadable.set(name, error instanceof PantryError ? error : new PantryError('invalid', messageOf(error)));
    }
  }
  const inOrder = [...facts.values()].sort((a, b) => a.seq - b.seq || `${a.at}${a.id}`.localeCompare(`${b.at}${b.id}`));
  return { facts: inOrder, sessions };
}

/** A committed plan has a copy in every worktree. The one that is filled in and was used last is the live one. */
function liveCopy(files: SessionFiles | undefined) {
  const weight = ({ contract, file }: TaskPlan) => (contract ? 1 + (files?.lastWrites.get(file) ?? 0) : 0);
  return files?.plans.toSorted((a, b) => weight(b) - weight(a))[0];
}

function takesUp({ event }: Fact): boolean {
  return event === 'start' || event === 'resume';
}

/** What is left of a task whose `done:` was emptied. Were it to vanish, its failures and its block would go too. */
function goalOnly(recorded: Contract | undefined): Contract | undefined {
  return recorded && { ...emptyContract(), goal: recorded.goal };
}

/** A project's tasks, from plans and logs alone. A file that cannot be read is reported, and the rest are kept. */
export function loadTasks(pantry: Pantry, location: Location): ProjectTasks {
  const loaded: ProjectTasks = { tasks: [], bySession: new Map(), unreadable: new Map(), problems: [], lastSeq: 0 };
  const { facts, sessions } = readFiles(planFolders(pantry, location), loaded);
  loaded.lastSeq = facts.at(-1)?.seq ?? 0;

  const taskOfSession = new Map<string, string>();
  const factsOfTask = new Map<string, Fact[]>();
  // A plan filled in by hand is a task before any fact is recorded.
  for (const [name, files] of sessions) taskOfSession.set(name, liveCopy(files)?.session ?? name);
  for (const id of taskOfSession.values()) factsOfTask.set(id, []);
  for (const fact of facts) {
    factsOfTask.set(fact.task, [...(factsOfTask.get(fact.task) ?? []), fact]);
    if (takesUp(fact)) taskOfSession.set(safeName(fact.session), fact.task);
  }

  for (const [id, own] of factsOfTask) {
    const session = own.findLast(takesUp)?.session ?? own[0]?.session ?? id;
    const plan = liveCopy(sessions.get(safeName(session)));
    const isSetAside = taskOfSession.get(safeName(session)) !== id;
    const recorded = own.flatMap((fact) => ('contract' in fact ? [fact.contract] : [])).at(-1);
    const contract = isSetAside ? recorded : (plan?.contract ?? goalOnly(recorded));
    if (!plan || !contract) continue;
    const times = own.filter(({ event }) => event !== 'close').map(({ at }) => Date.parse(at));
    const joins = own.flatMap((fact) => (fact.event === 'resume' ? [fact.from, fact.session] : [fact.session]));
    loaded.tasks.push({
      id,
      project: location.project,
      contract,
      sessions: unique([...joins, session]),
      session,
      plan: plan.file,
      isSetAside,
      facts: own,
      startedAt: times[0] ?? writtenAt(plan),
      updatedAt: times.at(-1) ?? writtenAt(plan),
    });
  }

  loaded.tasks.sort((a, b) => b.updatedAt - a.updatedAt || (b.facts.at(-1)?.seq ?? 0) - (a.facts.at(-1)?.seq ?? 0));
  const byId = new Map(loaded.tasks.map((task) => [task.id, task]));
  for (const [name, id] of taskOfSession) {
    const task = byId.get(id);
    if (task) loaded.bySession.set(name, task);
  }
  return loaded;
}

/** When a plan with no facts was written. A clone resets a file's time, so the date in its name bounds it. */
function writtenAt({ file, changedAt }: TaskPlan & { changedAt: number }): number {
  const day = path.basename(file).slice('chat-'.length, 'chat-2026-01-01'.length);
  return Math.min(changedAt, Date.parse(`${day}T23:59:59Z`) || changedAt);
}
