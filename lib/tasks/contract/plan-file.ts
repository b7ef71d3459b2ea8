// Hooks load this file, so it needs no YAML, no crypto and no database.

import fs from 'node:fs';
import path from 'node:path';
import { newerVersion, systemCode } from '@/lib/base/errors';
import { safeName } from '@/lib/base/files/names';
import { makeFolderFor } from '@/lib/base/files/private';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, readText } from '@/lib/base/files/text';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, worktreesOf } from '@/lib/core/projects/locate';
import { asideOf, homeRecord, recordAt, sessionStem, usualRecord } from '@/lib/core/record/record';
import type { Contract } from './contract';
import { readContract } from './read-contract';

const PLAN_NAME = /^chat-\d{4}-\d\d-\d\d-([\w-]+)\.(md|jsonl)$/;

export interface TaskPlan {
  /** Absolute. */
  file: string;
  session: string;
  /** `null` while `done:` is empty or a placeholder. */
  contract: Contract | null;
}

/** The session's id, made safe as a file name, if this names a plan or the log beside one. */
export function sessionInName(name: string): string | undefined {
  return PLAN_NAME.exec(name)?.[1];
}

export function planName(session: string, startedAt: number): string {
  return `chat-${sessionStem(session, startedAt)}.md`;
}

/**
 * Where a project's plans may lie, this checkout first. A session can move between worktrees, and a sandbox can
 * force a plan into the checkout of a project that never ran `init`.
 */
export function planFolders(pantry: Pantry, location: Location): string[] {
  const usual = usualRecord(pantry, location);
  const checkouts = [...new Set([location.checkout, location.project, ...worktreesOf(location)])];
  const inCheckouts = [asideOf(usual), usual].flatMap(({ plans }) =>
    checkouts.map((checkout) => path.join(checkout, path.relative(location.checkout, plans))),
  );
  return [...inCheckouts, homeRecord(pantry, location.project).plans];
}

function frontMatterValue(text: string, key: string): string | undefined {
  return new RegExp(`^${key}:[ \\t]*["']?([^\\s"']+)`, 'im').exec(splitFrontMatter(text).yaml)?.[1];
}

/** Throws if the file cannot be read, or comes from a newer release. */
export function readPlan(file: string): TaskPlan {
  const text = readText(file) ?? '';
  const version = Number(frontMatterValue(text, 'v') ?? FORMAT_VERSION);
  if (version > FORMAT_VERSION) throw newerVersion(file, version);
  const named = sessionInName(path.basename(file)) ?? '';
  const written = frontMatterValue(text, 'session');
  return { file, session: written && safeName(written) === named ? written : named, contract: readContract(text) };
}

/** A session's plan. Of several copies, one whose `done:` is filled in comes first. */
export function findPlan(pantry: Pantry, location: Location, session: string): TaskPlan | null {
  const ending = `-${safeName(session)}.md`;
  let empty: TaskPlan | null = null;
  for (const folder of planFolders(pantry, location)) {
    for (const name of listFolder(folder)) {
      if (!name.endsWith(ending) || sessionInName(name) !== safeName(session)) continue;
      const plan = readPlan(path.join(folder, name));
      if (plan.contract) return plan;
      empty ??= plan;
    }
  }
  return empty;
}

/** Whether the session has a definition of done. Throws if its plan cannot be read. */
export function hasDone(pantry: Pantry, location: Location, session: string): boolean {
  return Boolean(findPlan(pantry, location, session)?.contract);
}

export function emptyPlanText(session: string): string {
  return `---
v: ${FORMAT_VERSION}
session: ${JSON.stringify(session)}
---
# Session plan

<!-- Write the finish line below. One line will do. It may also list "goal", "type", "checks" (one command
each, in backticks), "constraints", "scope" and "out of scope", each followed by a colon. -->

done:
`;
}

/** Creates the session's plan with an empty `done:`, unless it has a plan. Returns the file. */
export function ensurePlan(pantry: Pantry, location: Location, session: string, startedAt = pantry.now()): string {
  const existing = findPlan(pantry, location, session);
  if (existing) return existing.file;
  const file = path.join(recordAt(pantry, location).plans, planName(session, startedAt));
  const mode = makeFolderFor(file);
  try {
    fs.writeFileSync(file, emptyPlanText(session), { flag: 'wx', mode });
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error; // A hook for a parallel edit got there first.
  }
  return file;
}
