// What a role is shown. Making a brief only reads, so a preview and `beat` can both ask for one.
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { readText } from '@/lib/base/files/text';
import { isMerged } from '@/lib/base/git/merged';
import { entriesOf, git } from '@/lib/base/git/run';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { visibleSessions } from '@/lib/history/sessions/visible';
import { listedItem, statusOf } from '../backlog/backlog';
import { repoOf } from '../merge/worktree';
import { approvalOf } from '../state/approvals';
import { type Item, readItems } from '../state/backlog-file';
import type { Run } from '../state/run';
import { loadRuns } from '../state/store';
import { type RoleLog, wasTaken } from './log';
import type { Role } from './role';

const VISION_FILE = 'VISION.md';
const MAX_ENDED = 30;

export interface Brief {
  /** For the prompt's `{{names}}`. Not redacted yet. */
  sections: Record<string, string[]>;
  /** What it holds, for the preview. */
  summary: string;
  /** The harnesses that may have written what it judges. */
  authors?: string[];
  landing?: Run;
  /** The runs whose words it holds. */
  runs?: string[];
  probes?: string[];
}

export interface Subject {
  pantry: Pantry;
  project: string;
  /** The tip of the default branch. */
  commit: string;
  log: RoleLog;
  probes: string[];
  isUnattended: boolean;
}

/** A text says why there is nothing to look at. What cannot be read throws. */
type Reader = (subject: Subject, backlog: { items: Item[]; runs: Run[] }) => Brief | string | Promise<Brief | string>;

export const isOpen = ({ status }: Item) => status !== 'landed' && status !== 'dropped';

const problems: Reader = ({ pantry }, { items, runs }) => {
  const backlog = items.filter(isOpen).map((item) => {
    const { id, status, approved, goal, checks, attempts } = listedItem(pantry, item, runs);
    const tried = runs.filter((run) => run.item === id).flatMap((run) => run.attempts.toReversed());
    const failures = tried.flatMap(({ at, failure }) => (failure ? `${at}: ${failure.message}` : []));
    return JSON.stringify({ id, status, approved, goal, checks, attempts, failures });
  });
  const open = new Set(items.filter(isOpen).map(({ id }) => id));
  const shown = runs.flatMap(({ id, item, attempts }) =>
    open.has(item) && attempts.some(({ failure }) => failure) ? id : [],
  );
  return { sections: { backlog }, summary: 'the open items, and why their attempts failed', runs: shown };
};

const backlog: Reader = (subject, read) =>
  read.items.some((item) => ['ready', 'blocked'].includes(statusOf(item, read.runs)))
    ? problems(subject, read)
    : 'No item is ready or blocked.';

const vision: Reader = ({ project }, { items }) => {
  if (items.some(isOpen)) return 'The backlog is not empty.';
  const file = path.join(project, VISION_FILE);
  const text = readText(file)?.trim();
  if (!text)
    throw new PantryError('not-found', `There is no vision to read. Write what the project is for in ${file}.`);
  const ended = items.slice(-MAX_ENDED).map(({ status, contract }) => `${status}: ${contract.goal}`);
  return { sections: { vision: [text], ended }, summary: `${VISION_FILE}, and the goals of the items that ended` };
};

const landing: Reader = async ({ pantry, project, commit, log, probes: own, isUnattended }, { items, runs }) => {
  const repo = repoOf(pantry, { project });
  const isWatched = ({ id }: Run) => log.turns.some((turn) => turn.landing === id && wasTaken(turn));
  const since = Date.parse(log.on?.at ?? '');
  const candidates = isUnattended
    ? runs.filter((run) => Date.parse(run.landing?.at ?? '') >= since && !isWatched(run))
    : runs.toSorted((a, b) => Number(isWatched(a)) - Number(isWatched(b)));
  let idle = 'No landing waits to be watched.';
  for (const run of candidates) {
    // A pull request has not landed until the default branch holds it.
    if (!run.landing || !(await isMerged(repo, run.landing.commit, commit))) continue;
    const item = items.find(({ id }) => id === run.item);
    const probes = unique([...own, ...(item && approvalOf(pantry, item) ? item.contract.checks : [])]);
    const summary = `the goal of ${run.id}, and what the probes print`;
    if (probes.length > 0) return { sections: { landed: [run.contract.goal] }, summary, landing: run, probes };
    idle = `${run.id} has no probe that you approved. Give one with --probe.`;
  }
  return idle;
};

/** A day back, or to the last answer if a late beat or a sleeping machine would leave a gap. */
function auditedSince({ pantry, log: { on, turns }, isUnattended }: Subject): number {
  const dayAgo = pantry.now() - DAY;
  if (!isUnattended || !on) return dayAgo;
  const last = turns.find(({ outcome }) => outcome === 'answered' || outcome === 'refused') ?? on;
  return Math.min(dayAgo, Math.max(Date.parse(last.at), Date.parse(on.at)));
}

const merged: Reader = async (subject, { runs }) => {
  const { pantry, project, commit } = subject;
  const ask = (...args: string[]) => git(repoOf(pantry, { project }), args, { input: '' });
  const since = auditedSince(subject);
  const before = (await ask('rev-list', '-1', '--first-parent', `--before=${iso(since)}`, commit)).trim();
  if (before === commit) return 'Nothing merged in the last day.';
  const range = before ? `${before}..${commit}` : commit;
  const commits = entriesOf(await ask('rev-list', '--no-commit-header', '--format=%h %s', range));
  const from = before || (await ask('hash-object', '-t', 'tree', '--stdin')).trim();
  const diff = await ask('diff-tree', '-r', '-M', '--patch', '--no-textconv', '--no-ext-diff', from, commit);
  // Git does not say which agent wrote a commit, so any that lately worked here may have.
  const authors = [
    ...runs.filter((run) => Date.parse(run.landing?.at ?? '') > since),
    ...visibleSessions(pantry, { project }).filter(({ lastAt }) => lastAt > since - 2 * DAY),
  ].map(({ harness }) => harness);
  return { sections: { commits, diff: [diff] }, summary: "the last day's commits and their diff", authors };
};

const READERS: Record<Role['reads'], Reader> = { backlog, problems, vision, landing, merged };

export async function briefFor({ reads }: Role, subject: Subject): Promise<Brief | string> {
  const { pantry, project } = subject;
  return READERS[reads](subject, { items: readItems(pantry, project), runs: loadRuns(pantry, project) });
}
