import { messageOf } from '@/lib/base/errors';
import { withLongLock } from '@/lib/core/pantry/locks';
import { removeCache } from './caches';
import { listCommands, setApproval } from './commands';
import { logRun, type Result } from './history';
import { type Item, totalBytes } from './item';
import type { Prepared } from './prepare';
import { removeBranch, removeRemoteBranch, upstreamOf } from './remove-branch';
import { removeWorktree } from './remove-worktree';
import type { Choice, OnTidyProgress, TidyReport } from './report';
import { runCommands } from './run-command';
import type { Base, Site } from './site';

type Pending = NonNullable<Prepared['pending']>;

/** Returns the bytes freed. Each kind checks the item again first, and throws to refuse. */
async function remove(site: Site, base: Base, item: Item): Promise<number> {
  switch (item.type) {
    case 'worktree':
      return removeWorktree(site, base, item);
    case 'cache':
      return removeCache(site, item);
    case 'branch':
      await removeBranch(site, base, item);
      return 0;
    case 'remote-branch':
      await removeRemoteBranch(site, base, item);
      return 0;
  }
}

/** A failure to log is not caught: nothing is deleted off the record. */
async function removeAndLog({ run, site, base }: Pending, item: Item): Promise<Result> {
  const { id, type, name, commit, remote } = item;
  const upstream = type === 'branch' ? await upstreamOf(site, name) : undefined;
  const log = (outcome: Pick<Result, 'outcome' | 'bytes' | 'reason'>): Result => {
    const result = { id, type, name, commit, remote, upstream, ...outcome };
    logRun(site.pantry, { run, project: site.project, result });
    return result;
  };
  log({ outcome: 'started', bytes: 0 });
  return remove(site, base, item).then(
    (bytes) => log({ outcome: 'deleted', bytes }),
    (error: unknown) => log({ outcome: 'refused', bytes: 0, reason: messageOf(error) }),
  );
}

/** Step 4: runs the chosen commands and deletes exactly the chosen items. A refusal is reported and the rest goes on. */
export async function finishTidy(
  { report, pending }: Prepared,
  { ids, approve = [] }: Choice,
  onProgress: OnTidyProgress = () => {},
): Promise<TidyReport> {
  if (!pending) return report;
  const { run, site } = pending;
  const { pantry, project } = site;
  return withLongLock(pantry, 'tidy', async () => {
    setApproval(pantry, project, approve, true);
    // Read again, so that a command edited since it was shown has another id, and does not run.
    const commands = listCommands(pantry, project);
    const ranInStep2 = new Set(
      report.commands.filter((each) => each.step === null && each.approved).map(({ id }) => id),
    );
    const due = commands.filter(({ id }) => ids.includes(id) && !ranInStep2.has(id));
    const items = report.items.filter(({ id }) => ids.includes(id));
    const total = items.length;

    // Commands go first: they may need what a cache holds.
    const fixes = await runCommands(site, due, (name) => onProgress({ step: 'remove', name, done: 0, total }));
    for (const fix of fixes) logRun(pantry, { run, project, fix });
    const results: Result[] = [];
    for (const item of items) {
      onProgress({ step: 'remove', name: item.name, done: results.length, total });
      results.push(await removeAndLog(pending, item));
    }

    const known = new Set([...commands, ...items].map(({ id }) => id));
    return {
      ...report,
      items: report.items.map((item) => ({ ...item, ticked: ids.includes(item.id) })),
      fixes: [...report.fixes.filter(({ name }) => !fixes.some((fix) => fix.name === name)), ...fixes],
      commands,
      results,
      unknown: ids.filter((id) => !known.has(id)),
      freed: totalBytes(results),
    };
  });
}
