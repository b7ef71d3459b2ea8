import { randomUUID } from 'node:crypto';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Checked, checkMain } from './check';
import { listCommands } from './commands';
import { type Fix, logRun, requireOwnLog } from './history';
import { lessonsToClean, refreshLessons } from './lessons';
import { listItems } from './list';
import type { OnTidyProgress, TidyReport } from './report';
import { runCommands } from './run-command';
import { loadTidySettings } from './settings';
import { type Base, type ReadSessions, type Site, siteAt } from './site';
import { syncSkills } from './sync-skills';

export interface TidyOptions {
  readSessions: ReadSessions;
  /** Skips step 2 and the log: nothing is changed. */
  listOnly?: boolean;
  /** Ticks the remote branches. */
  remote?: boolean;
  onProgress?: OnTidyProgress;
}

/** A run that waits for the owner's answer. One that stopped, or only lists, has no `pending`. */
export interface Prepared {
  report: TidyReport;
  pending?: { run: string; site: Site; base: Base };
}

function reportOf(project: string, { state, message, base }: Checked): TidyReport {
  const nothing = {
    items: [],
    kept: [],
    fixes: [],
    commands: [],
    reminders: [],
    lessons: [],
    results: [],
    unknown: [],
  };
  return { project, stopped: base ? null : message, check: { state, message }, ...nothing, freed: 0 };
}

/** Step 2: fixes what can be made again, without asking. */
function regenerate(site: Site, run: string, onProgress: OnTidyProgress): Promise<Fix[]> {
  const { pantry, project } = site;
  onProgress({ step: 'regenerate' });
  return withLongLock(pantry, 'tidy', async () => {
    const commands = listCommands(pantry, project).filter(({ step }) => step === null);
    const fixes = [...syncSkills(site), ...refreshLessons(site)];
    fixes.push(...(await runCommands(site, commands, (name) => onProgress({ step: 'regenerate', name }))));
    for (const fix of fixes) logRun(pantry, { run, project, fix });
    return fixes;
  });
}

/** Steps 1 to 3, for the project that `folder` lies in: check, regenerate, list. */
export async function prepareTidy(pantry: Pantry, folder: string, options: TidyOptions): Promise<Prepared> {
  const { readSessions, listOnly = false, remote = false, onProgress = () => {} } = options;
  const site = siteAt(pantry, folder, readSessions);
  if (!site) {
    const message = `${folder} is not in a git repository. Run tidy inside one.`;
    return { report: reportOf(folder, { state: 'not-a-repository', message }) };
  }

  onProgress({ step: 'check' });
  const { project } = site;
  guardDemo(pantry.env, { touch: project });
  const checked = await checkMain(site);
  const report = reportOf(project, checked);
  const run = randomUUID();
  if (!listOnly) {
    requireOwnLog(pantry);
    logRun(pantry, { run, project, stopped: report.stopped ?? undefined });
  }
  const { base } = checked;
  if (!base) return { report };

  const fixes = listOnly ? [] : await regenerate(site, run, onProgress);
  onProgress({ step: 'list' });
  const { items, kept } = await listItems(site, base, checked.remote, remote);
  const { steps } = loadTidySettings(pantry, project);
  return {
    report: {
      ...report,
      items,
      kept,
      fixes,
      commands: listCommands(pantry, project),
      reminders: steps.filter(({ commands }) => commands.length === 0).map(({ name }) => name),
      lessons: lessonsToClean(site),
    },
    pending: listOnly ? undefined : { run, site, base },
  };
}

/** What `--yes` takes, and what the checkboxes start with: the ticked items and the approved steps. */
export function tickedIds({ items, commands }: TidyReport): string[] {
  const steps = commands.filter(({ step, approved }) => step !== null && approved);
  return [...steps, ...items.filter(({ ticked }) => ticked)].map(({ id }) => id);
}
