import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '@/db/lock';
import { PantryError } from '@/lib/base/errors';
import { makeFolderFor } from '@/lib/base/files/private';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { registerProject } from '@/lib/core/record/record';
import { runWorktreesFolder } from '@/lib/core/record/runs';
import { withdrawApproval } from './approvals';
import type { Run } from './run';
import { loadRuns, readRun, runFile, saveRun } from './store';

const STOP_POLL_MS = 100;
const STOP_POLLS = 150;

export type Claim = Pick<Run, 'project' | 'item' | 'proposal' | 'contract' | 'contractId' | 'harness' | 'base'>;

export interface Lease {
  run: Run;
  /** The item's run before this one. */
  previous: Run | undefined;
  release(): void;
}

/** Throws unless an item with this latest run can be worked. */
export function requireFree(latest: Run | undefined): void {
  if (latest?.status === 'running') throw new PantryError('conflict', `${latest.item} is leased to ${latest.id}.`);
  if (latest?.status === 'review')
    throw new PantryError('refused', `${latest.item} waits for your review. Land or discard ${latest.id} first.`);
}

function newRun(pantry: Pantry, claim: Claim, seq: number): Run {
  const name = randomUUID().slice(0, 8);
  const now = iso(pantry.now());
  return {
    ...claim,
    id: `run-${name}`,
    seq,
    status: 'running',
    reason: null,
    question: null,
    branch: `pantry/run-${name}`,
    worktree: path.join(runWorktreesFolder(pantry, claim.project), `run-${name}`),
    startedAt: now,
    leasedAt: now,
    attempts: [],
    spent: { tokens: 0, costUsd: null },
    landing: null,
  };
}

/** Compares and sets under one lock, so of any two claims one throws. A stopped run of the same contract goes on. */
export function claimItem(pantry: Pantry, claim: Claim): Lease {
  return withLock(pantry, 'runs', () => {
    registerProject(pantry, claim.project);
    const runs = loadRuns(pantry, claim.project);
    const [latest, earlier] = runs.filter(({ item }) => item === claim.item);
    requireFree(latest);
    const goesOn =
      latest?.status === 'stopped' && latest.contractId === claim.contractId && latest.harness === claim.harness;
    const run: Run = goesOn
      ? { ...latest, status: 'running', reason: null, leasedAt: iso(pantry.now()) }
      : newRun(pantry, claim, (runs[0]?.seq ?? 0) + 1);
    const lock = runFile(pantry, run, 'lock');
    makeFolderFor(lock);
    const release = tryLock(lock, 0);
    if (!release) throw new PantryError('conflict', `${run.id} is still ending. Try again.`);
    try {
      fs.rmSync(runFile(pantry, run, 'stop'), { force: true });
      return { run: saveRun(pantry, run), previous: goesOn ? earlier : latest, release };
    } catch (error) {
      release();
      throw error;
    }
  });
}

/** Asks a run to stop, and waits until it has. `beat` then leaves its item alone. */
export async function stopRun(pantry: Pantry, run: Run): Promise<Run> {
  if (run.status !== 'running') throw new PantryError('refused', `${run.id} is not running: it is ${run.status}.`);
  withdrawApproval(pantry, run);
  writeFile(runFile(pantry, run, 'stop'), '');
  for (let poll = 0; poll < STOP_POLLS; poll++) {
    const now = readRun(pantry, run) ?? run;
    if (now.status !== 'running') return now;
    await sleep(STOP_POLL_MS);
  }
  throw new PantryError('conflict', `${run.id} was asked to stop, and has not yet.`);
}
