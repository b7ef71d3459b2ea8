import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { pushWithLease } from '@/lib/base/git/remote';
import { git } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { logRun, type Result, readHistory, requireOwnLog } from './history';
import { branchOf } from './item';

/** Brings back the newest deleted branch, local or remote, with this id or name. It never replaces a branch. */
export async function restoreBranch(pantry: Pantry, project: string, idOrName: string): Promise<Result> {
  guardDemo(pantry.env, { touch: project });
  requireOwnLog(pantry);
  const deletion = readHistory(pantry)
    .runs.filter((run) => run.project === project)
    .flatMap((run) => run.results.map(({ restorable, ...result }) => ({ run: run.id, restorable, result })))
    .find(({ restorable, result }) => restorable && [result.id, result.name].includes(idOrName));
  if (!deletion) {
    throw new PantryError(
      'not-found',
      `No deleted branch "${idOrName}" is in this project's history (tidy --history).`,
    );
  }

  const { name, remote, upstream = {} } = deletion.result;
  const repo = { cwd: project, env: pantry.env };
  const commit = await commitOf(repo, deletion.result.commit ?? '');
  if (commit === null) {
    throw new PantryError('not-found', `Git has since discarded the commit of ${name}. Its changes were merged.`);
  }
  if (remote !== undefined) {
    await pushWithLease(repo, remote, branchOf(deletion.result), { from: '', to: commit });
  } else if (await commitOf(repo, HEADS + name)) {
    throw new PantryError('conflict', `A branch ${name} exists again. The deleted one was at ${commit}.`);
  } else {
    await git(repo, ['update-ref', '-m', 'tidy: restored', HEADS + name, commit, '']);
    for (const [key, value] of Object.entries(upstream))
      await git(repo, ['config', '--local', '--', `branch.${name}.${key}`, value]);
  }
  const result: Result = { ...deletion.result, outcome: 'restored' };
  logRun(pantry, { run: deletion.run, project, result });
  return result;
}
