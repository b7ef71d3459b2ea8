import fs from 'node:fs';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import { isMarked } from '@/lib/core/config/config';
import { identityOf } from '@/lib/core/pantry/identity';
import { launcherFile, launcherText } from '@/lib/core/pantry/launcher';
import { withLock, withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Connection, connectionFile, readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import type { RecordMove } from '@/lib/core/record/move';
import { registerProject, usualRecord } from '@/lib/core/record/record';
import { isRecordTracked } from '@/lib/core/record/tracked';
import type { Site } from '@/lib/harness/connector';
import { type Harness, hasHooks } from '@/lib/harness/harness';
import { refreshStatus } from '@/lib/scores/status/refresh';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { carryOutRecord, movesOf, planRecord, type RecordPlan } from '../share/record-plan';
import { type SharedFile, sharedText } from '../share/shared-text';
import { cardRemovals, cardSteps } from './cards';
import { applyChanges, type Change, planChanges, type Step } from './changes';
import {
  excludedFiles,
  excludedRecord,
  ignoredRecord,
  isGenerated,
  mergeRules,
  type ProjectFile,
  tidySkill,
} from './project-files';
import { harnessesInUse, requireHarnesses, siteOf } from './site';

/** A choice that is left out stays as the last `init` made it. */
export interface Choices {
  harnesses?: string[];
  gate?: boolean;
  private?: boolean;
  card?: boolean;
}

export interface ConnectionPlan {
  project: string;
  connection: Connection;
  changes: Change[];
  moves: RecordMove[];
  record: RecordPlan;
  /** What git could not see before, and would. */
  shared: SharedFile[];
}

const adding = (file: ProjectFile, mode?: number): Step => ({ ...file, mode, direction: 'add' });
const removing = (file: ProjectFile): Step => ({ ...file, direction: 'remove' });
const wholeFile = (file: string, holds: string, text: string) => ({ file, holds, add: () => text, remove: () => '' });

async function chooseHarnesses(pantry: Pantry, site: Site, choices: Choices, earlier: Connection | null) {
  const chosen = choices.harnesses ? requireHarnesses(pantry, choices.harnesses) : await harnessesInUse(pantry, site);
  const harnesses = pantry.harnesses.filter((one) => chosen.includes(one) || earlier?.harnesses.includes(one.id));
  if (harnesses.length > 0) return harnesses;
  const known = pantry.harnesses.map(({ id }) => id).join(', ');
  throw new PantryError('not-found', `No harness was found on this machine. Name one with --harness: ${known}.`);
}

/** A connection that cannot be read is written anew, which is the fix that `doctor` gives. */
function earlierConnection(location: Location): Connection | null {
  try {
    return readConnection(location);
  } catch (error) {
    if (error instanceof PantryError && error.code === 'invalid') return null;
    throw error;
  }
}

/** A preview writes nothing, and asking who the owner is would. */
function knownIdentity(pantry: Pantry) {
  return statIfExists(path.join(pantry.home, 'identity.json')) && identityOf(pantry);
}

function connectionFor(pantry: Pantry, harnesses: Harness[], choices: Choices, earlier: Connection | null): Connection {
  const gate = choices.gate ?? earlier?.gate ?? true;
  return {
    harnesses: harnesses.map(({ id }) => id),
    gate,
    private: choices.private ?? earlier?.private ?? true,
    card: choices.card ?? earlier?.card ?? !choices.private,
    owner: knownIdentity(pantry)?.owner ?? '(an opaque id, made on the first run)',
    since: (earlier?.gate === gate && earlier.since) || iso(pantry.now()),
  };
}

/** What `init` would do. It writes nothing, and throws if any file that it would change does not parse. */
export async function planConnection(pantry: Pantry, location: Location, choices: Choices): Promise<ConnectionPlan> {
  const { project, gitDir } = location;
  if (isMarked(pantry, project, 'excluded')) {
    throw new PantryError('refused', `${project} is excluded in the config. Remove that mark first.`);
  }
  if (gitDir === null && (project === pantry.userHome || project === path.parse(project).root)) {
    throw new PantryError('refused', `${project} is not a project. Run this in the project's folder.`);
  }
  const site = siteOf(pantry, location);
  const earlier = earlierConnection(location);
  const harnesses = await chooseHarnesses(pantry, site, choices, earlier);
  const connection = connectionFor(pantry, harnesses, choices, earlier);
  if (connection.private && isRecordTracked(pantry, location)) connection.aside = true;
  const connectors = await Promise.all(harnesses.filter(hasHooks).map((harness) => harness.connector()));
  const registrations = connectors.flatMap((connector) => connector.registrations(site));
  const skills = harnesses.flatMap((harness) => tidySkill(site.project, harness));
  const usual = usualRecord(pantry, { project, checkout: site.project });
  const choice = { location, usual, connection, earlier, ownIds: knownIdentity(pantry)?.ownIds ?? [] };
  const record = planRecord(pantry, choice);

  const steps = [
    adding(wholeFile(launcherFile(pantry.home), 'launcher', launcherText(pantry.home, pantry.packageRoot)), 0o700),
  ];
  if (gitDir) {
    const leavesNoTrace = connection.private && !connection.card;
    const machineFiles = [...registrations, ...(leavesNoTrace ? skills.filter(isGenerated) : [])].map(
      ({ file }) => file,
    );
    const privateRecord = excludedRecord(gitDir, site.project, usual);
    steps.push(adding(excludedFiles(gitDir, site.project, machineFiles)));
    steps.push(connection.private ? adding(privateRecord) : removing(privateRecord));
  }
  steps.push(...ignoredRecord(usual).map((file) => (connection.private && !gitDir ? adding(file) : removing(file))));
  const connectionText = `${JSON.stringify({ v: FORMAT_VERSION, ...connection }, null, 2)}\n`;
  steps.push(
    // A harness may later keep keys in a settings file that is made here.
    ...registrations.map((registration) => adding(registration, 0o600)),
    ...[...skills, ...(connection.aside ? [] : mergeRules(usual))].map((file) => adding(file)),
    ...(connection.card ? cardSteps(pantry, site.project, harnesses) : []),
    // A card that a teammate committed stays, unless the owner says otherwise.
    ...(choices.card === false ? cardRemovals(pantry, site.project, harnesses) : []),
    adding(wholeFile(connectionFile(location), 'this project opts in', connectionText)),
  );
  return {
    project,
    connection,
    changes: planChanges(pantry, steps),
    moves: movesOf(record),
    record,
    shared: connection.private ? [] : sharedText(record, location),
  };
}

/** Connects the project and moves its record in. It plans again first, since a running harness may write its settings. */
export function connect(pantry: Pantry, location: Location, choices: Choices): Promise<ConnectionPlan> {
  return withLongLock(pantry, 'harvest', async () => {
    const { project } = location;
    identityOf(pantry);
    const plan = await planConnection(pantry, location, choices);
    const usual = usualRecord(pantry, { project, checkout: siteOf(pantry, location).project });
    const moves = withLock(pantry, 'record', () => {
      registerProject(pantry, project);
      return carryOutRecord(plan.record, { location, usual }, () => applyChanges(pantry, plan.changes));
    });
    fs.chmodSync(launcherFile(pantry.home), 0o700);
    refreshStatus(pantry, logDueOutcomes(pantry));
    return { ...plan, moves };
  });
}
