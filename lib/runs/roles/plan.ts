// What a role's turn would do, for the preview. Making a plan starts nothing.
import { PantryError } from '@/lib/base/errors';
import { defaultBranch } from '@/lib/base/git/default-branch';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactedCheckNote } from '@/lib/tasks/state/clean';
import { type Offer, offersByUse, requireOffer } from '../agent/offers';
import { requireRunnable } from '../backlog/backlog';
import { repoOf } from '../merge/worktree';
import { type Brief, briefFor } from './briefs';
import { readRoleLog, type Settings } from './log';
import type { Role } from './role';

export interface RolePlan {
  role: Role;
  project: string;
  commit: string;
  brief: Brief;
  offer: Offer;
  independent: boolean | null;
  isUnattended: boolean;
}

/** Throws for a project whose text may not be sent. */
export function requireSendable(pantry: Pantry, folder: string) {
  const location = requireRunnable(pantry, folder);
  if (isMarked(pantry, location.project, 'private'))
    throw new PantryError('refused', 'This project is private, so no role is sent its text.');
  return location;
}

export async function offerFor(pantry: Pantry, role: Role, { harness, model }: Settings, authors: string[] = []) {
  const needs = { rights: role.rights, webSearch: role.webSearch, model };
  if (harness) return (await requireOffer(pantry, harness, needs)).offer;
  const offers = await offersByUse(pantry, needs);
  const offer = offers.find((one) => !authors.includes(one.harness)) ?? offers[0];
  if (offer) return offer;
  throw new PantryError('not-found', `No harness that can be held to the rights of ${role.name} is installed.`);
}

/** A text says why the role has nothing to look at. */
export async function planRole(
  pantry: Pantry,
  folder: string,
  role: Role,
  { isUnattended = false, ...given }: Settings & { isUnattended?: boolean } = {},
): Promise<RolePlan | string> {
  const { project } = requireSendable(pantry, folder);
  const repo = repoOf(pantry, { project });
  const branch = await defaultBranch(repo);
  const commit = branch && (await commitOf(repo, HEADS + branch));
  if (!commit) throw new PantryError('refused', `${project} has no commit to read.`);
  const log = readRoleLog(pantry, project, role.name);
  const probes = given.probes ?? log.on?.probes ?? [];
  const brief = await briefFor(role, { pantry, project, commit, log, probes, isUnattended });
  if (typeof brief === 'string') return brief;
  const redacted = redactedCheckNote(pantry, brief.probes ?? []);
  if (redacted) throw new PantryError('refused', redacted);
  const choice = given.harness ? given : { harness: log.on?.harness, model: given.model ?? log.on?.model };
  const offer = await offerFor(pantry, role, choice, brief.authors);
  // With no author known, it may be any harness.
  const independent = brief.authors ? brief.authors.length > 0 && !brief.authors.includes(offer.harness) : null;
  return { role, project, commit, brief, offer, independent, isUnattended };
}
