// One folder a run. Its process holds `lock` through the operating system, so a dead run never looks alive.
import path from 'node:path';
import { tryLock } from '@/db/lock';
import { messageOf, PantryError, type Problem } from '@/lib/base/errors';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { writeJson } from '@/lib/base/files/write';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { runsFolder } from '@/lib/core/record/runs';
import { type Run, runSchema } from './run';

type Named = Pick<Run, 'project' | 'id'>;

export function runFile(pantry: Pantry, { project, id }: Named, name: 'run.json' | 'output.jsonl' | 'lock' | 'stop') {
  return path.join(runsFolder(pantry, project), id, name);
}

/** Throws for a run that `forget` has removed, which must not come back. */
export function saveRun(pantry: Pantry, run: Run): Run {
  const file = runFile(pantry, run, 'run.json');
  if (!statIfExists(path.dirname(file))) throw new PantryError('not-found', `${run.id} was forgotten.`);
  writeJson(file, { v: FORMAT_VERSION, ...run });
  return run;
}

export function readRun(pantry: Pantry, named: Named): Run | null {
  const read = () => readJson(runFile(pantry, named, 'run.json'), runSchema);
  const seen = read();
  if (seen?.status !== 'running') return seen;
  // Under the shared lock, so that one look at the run's own is never taken for the run.
  return withLock(pantry, 'runs', () => {
    const release = tryLock(runFile(pantry, named, 'lock'), 0);
    release?.();
    const run = read();
    return release && run?.status === 'running' ? { ...run, status: 'stopped', reason: 'Its process ended.' } : run;
  });
}

/** A project's runs, newest first. Without `problems`, one that cannot be read throws. */
export function loadRuns(pantry: Pantry, project: string, problems?: Problem[]): Run[] {
  const ids = listFolder(runsFolder(pantry, project)).filter((name) => name.startsWith('run-'));
  const runs = ids.flatMap((id) => {
    try {
      return readRun(pantry, { project, id }) ?? [];
    } catch (error) {
      if (!problems) throw error;
      problems.push({ path: runFile(pantry, { project, id }, 'run.json'), reason: messageOf(error) });
      return [];
    }
  });
  return runs.sort((a, b) => b.seq - a.seq);
}

/** The run with this id, or the latest for this item or proposal. */
export function requireRun(pantry: Pantry, projects: readonly string[], id: string): Run {
  const problems: Problem[] = [];
  const runs = projects.flatMap((project) => loadRuns(pantry, project, problems));
  const run = runs.find((one) => [one.id, one.item, one.proposal].includes(id));
  if (run) return run;
  const unread = problems.find((problem) => problem.path.includes(id));
  throw new PantryError('not-found', unread?.reason ?? `There is no run "${id}". "pantry-signals runs" lists them.`);
}
