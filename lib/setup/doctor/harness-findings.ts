import { messageOf } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import type { Probe, Registration, Site } from '@/lib/harness/connector';
import { type Harness, type HookedHarness, hasHooks } from '@/lib/harness/harness';
import { listRoots } from '@/lib/history/sources/roots';
import { lastFired } from '@/lib/hooks/activity';
import { planChanges } from '../connect/changes';
import { pendingSteps } from '../connect/pending';
import { tidySkill } from '../connect/project-files';
import { siteOf } from '../connect/site';
import { type Finding, RUN_INIT } from './finding';
import { probeHook, probeServer } from './probe';

type Result = Omit<Finding, 'harness'>;

const NO_HOOKS = 'none: its sessions are read at each harvest, and get no gate, start line or lessons';

function checkRegistration(pantry: Pantry, site: Site, registration: Registration): Result {
  const { file, holds: subject } = registration;
  try {
    if (planChanges(pantry, [{ ...registration, direction: 'add' }]).length > 0) {
      return { subject, status: 'fault', detail: `missing or out of date in ${file}`, fix: RUN_INIT };
    }
  } catch (error) {
    return { subject, status: 'fault', detail: messageOf(error), fix: `Mend that file. ${RUN_INIT}` };
  }
  if (!isInside(site.project, file) || !site.isTracked(file)) return { subject, status: 'ok', detail: file };
  return {
    subject,
    status: 'note',
    detail: `${file} is in git, and holds a path of this machine`,
    fix: 'Take it out of git.',
  };
}

async function checkHook(
  pantry: Pantry,
  site: Site,
  hook: { project: string; harness: string },
  probe: Probe,
): Promise<Result> {
  const firedAt = lastFired(pantry.home, { ...hook, event: probe.event });
  const common = { subject: probe.event, lastFired: firedAt === null ? null : iso(firedAt) };
  const fired = common.lastFired === null ? 'never fired here' : `last fired ${common.lastFired}`;
  const fault = await probeHook(probe, site);
  if (fault === null) return { ...common, status: 'ok', detail: `runs; ${fired}` };
  return { ...common, status: 'fault', detail: `does not run: ${fault}; ${fired}`, fix: RUN_INIT };
}

async function checkServer(harness: string, site: Site): Promise<Result> {
  const fault = await probeServer(harness, site);
  const subject = 'MCP tools';
  return fault === null
    ? { subject, status: 'ok', detail: 'the server answers' }
    : { subject, status: 'fault', detail: fault, fix: RUN_INIT };
}

async function checkWiring(pantry: Pantry, location: Location, site: Site, harness: HookedHarness): Promise<Result[]> {
  const connector = await harness.connector();
  const hook = { project: location.project, harness: harness.id };
  const results = connector.registrations(site).map((registration) => checkRegistration(pantry, site, registration));
  for (const probe of connector.probes(site)) results.push(await checkHook(pantry, site, hook, probe));
  results.push(await checkServer(harness.id, site));
  return results;
}

/** For a harness without hooks, whose history is all there is to check. Nothing if it was never used. */
export async function examineHistory(pantry: Pantry, harness: Harness): Promise<Finding[]> {
  const roots = await listRoots({ ...pantry, harnesses: [harness] });
  const results = roots.flatMap(({ store, path }): Result[] => {
    const { sources, problems } = store.discover(path);
    const subject = 'history';
    const found: Result = { subject, status: 'ok', detail: `${counted(sources.length, 'file')} in ${path}` };
    const faults = problems.map(
      ({ path, reason }): Result => ({ subject, status: 'fault', detail: `${path}: ${reason}` }),
    );
    return sources.length > 0 ? [found, ...faults] : faults;
  });
  if (results.length > 0) results.push({ subject: 'hooks', status: 'note', detail: NO_HOOKS });
  return results.map((result) => ({ harness: harness.id, ...result }));
}

export async function examineHarness(pantry: Pantry, location: Location, harness: Harness): Promise<Finding[]> {
  const site = siteOf(pantry, location);
  const results = hasHooks(harness) ? await checkWiring(pantry, location, site, harness) : [];
  for (const { file, holds: subject } of tidySkill(site.project, harness)) {
    results.push(
      statIfExists(file)
        ? { subject, status: 'ok', detail: file }
        : { subject, status: 'note', detail: `${file} is missing`, fix: RUN_INIT },
    );
  }
  for (const { what, fix } of await pendingSteps(pantry, location, [harness.id])) {
    results.push({ subject: 'your step', status: 'pending', detail: what, fix });
  }
  return results.map((result) => ({ harness: harness.id, ...result }));
}
