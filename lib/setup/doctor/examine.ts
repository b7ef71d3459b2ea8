import { messageOf } from '@/lib/base/errors';
import { readText } from '@/lib/base/files/text';
import { DAY } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import { identityOf } from '@/lib/core/pantry/identity';
import { launcherFile, launcherText } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Connection, readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { hasHooks } from '@/lib/harness/harness';
import { errorLog, hookErrorsSince } from '@/lib/hooks/activity';
import { whyGateIsOff } from '@/lib/tasks/gate/switch';
import { harnessesInUse, siteOf } from '../connect/site';
import { type Finding, RUN_INIT } from './finding';
import { examineGit } from './git-version';
import { examineHarness, examineHistory } from './harness-findings';
import { examineRules } from './rules-findings';

type Result = Omit<Finding, 'harness' | 'subject'>;

/** A check that throws has found a fault. */
function checked(subject: string, fix: string, check: () => Result): Finding {
  try {
    return { harness: null, subject, ...check() };
  } catch (error) {
    return { harness: null, subject, status: 'fault', detail: messageOf(error), fix };
  }
}

function checkLauncher({ home, packageRoot }: Pantry): Result {
  const file = launcherFile(home);
  const text = readText(file);
  if (text === null) return { status: 'fault', detail: `${file} is missing`, fix: RUN_INIT };
  if (text === launcherText(home, packageRoot)) return { status: 'ok', detail: file };
  return { status: 'note', detail: `${file} leads to another install or another Node than this one`, fix: RUN_INIT };
}

function checkGate(pantry: Pantry, location: Location, connection: Connection): Result {
  loadProjectSettings(pantry.config, location.checkout);
  const isHooked = pantry.harnesses.some((one) => hasHooks(one) && connection.harnesses.includes(one.id));
  const why = whyGateIsOff(pantry, location, connection) ?? (isHooked ? null : 'no connected harness has hooks');
  return why === null ? { status: 'ok', detail: 'on' } : { status: 'note', detail: `off: ${why}` };
}

function checkErrors(pantry: Pantry): Result {
  const errors = hookErrorsSince(pantry.home, pantry.now() - 7 * DAY);
  const last = errors.at(-1);
  if (!last) return { status: 'ok', detail: 'none in 7 days' };
  const detail = `${counted(errors.length, 'error')} in 7 days; the last, in ${last.harness} at ${last.at}: ${last.message}`;
  return { status: 'note', detail, fix: `They are listed in ${errorLog(pantry.home)}.` };
}

function checkConnection(pantry: Pantry, { project }: Location, connection: Connection | null): Result {
  if (!connection) return { status: 'fault', detail: `${project} is not connected`, fix: RUN_INIT };
  if (identityOf(pantry).ownIds.includes(connection.owner)) return { status: 'ok', detail: project };
  return {
    status: 'fault',
    detail: "it logs under another owner id, so its signals count as a teammate's",
    fix: RUN_INIT,
  };
}

/** Checks the project's wiring, running each hook as its harness would. It changes no setting and no session. */
export async function examine(pantry: Pantry, location: Location): Promise<Finding[]> {
  let connection: Connection | null;
  try {
    connection = readConnection(location);
  } catch (error) {
    return [{ harness: null, subject: 'project', status: 'fault', detail: messageOf(error), fix: RUN_INIT }];
  }
  const findings = [
    checked('project', RUN_INIT, () => checkConnection(pantry, location, connection)),
    await examineGit({ cwd: location.checkout, env: pantry.env }),
  ];
  const histories = await Promise.all(
    pantry.harnesses.map((harness) => (hasHooks(harness) ? [] : examineHistory(pantry, harness))),
  );
  if (!connection) return [...findings, ...histories.flat()];
  findings.push(
    checked('launcher', RUN_INIT, () => checkLauncher(pantry)),
    checked('gate', 'Mend that file. Until then edits are refused.', () => checkGate(pantry, location, connection)),
    checked('hook errors', `Delete ${errorLog(pantry.home)}.`, () => checkErrors(pantry)),
  );
  const site = siteOf(pantry, location);
  const inUse = await harnessesInUse(pantry, site);
  for (const [place, harness] of pantry.harnesses.entries()) {
    findings.push(...(histories[place] ?? []));
    if (connection.harnesses.includes(harness.id)) {
      findings.push(...(await examineHarness(pantry, location, harness)));
      findings.push(...examineRules(pantry, site.project, harness, connection.card === true));
    } else if (hasHooks(harness) && inUse.includes(harness)) {
      const fix = `Run "pantry-signals init --harness ${harness.id}".`;
      findings.push({
        harness: harness.id,
        subject: 'connection',
        status: 'note',
        detail: 'in use, but not connected',
        fix,
      });
    }
  }
  return findings;
}
