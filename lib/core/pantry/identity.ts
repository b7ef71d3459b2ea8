import path from 'node:path';
import * as z from 'zod/mini';
import { createJson } from '@/lib/base/files/create';
import { stableId } from '@/lib/base/files/ids';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import { iso } from '@/lib/base/time';
import { homePath, type Pantry } from './pantry';

const FILE = 'identity.json';
const identitySchema = z.object({ owner: z.string(), since: isoTime });

export interface Identity {
  /** Goes on every line written. Opaque, and the same wherever git has the same email address. */
  owner: string;
  /** The ids whose lines count: `owner`, and the one used before the config named another. */
  ownIds: string[];
  /** The first run, in epoch milliseconds. */
  since: number;
}

function ownerId(name: string): string {
  return stableId('pantry-signals owner', name.trim().toLowerCase());
}

function gitEmail({ env }: Pantry): string | undefined {
  const read = (...scope: string[]) => gitSync({ cwd: '.', env }, ['config', ...scope, 'user.email'])?.trim();
  return read('--global') || read() || undefined;
}

function createIdentity(pantry: Pantry): void {
  const owner = ownerId(gitEmail(pantry) ?? crypto.randomUUID());
  createJson(homePath(pantry, FILE), { v: FORMAT_VERSION, owner, since: iso(pantry.now()) });
}

/** Who the owner is. The first call in a new data folder writes it down. */
export function identityOf(pantry: Pantry): Identity {
  const stored = readJson(path.join(pantry.home, FILE), identitySchema);
  if (!stored) {
    createIdentity(pantry);
    return identityOf(pantry);
  }
  const owner = pantry.config.owner ? ownerId(pantry.config.owner) : stored.owner;
  return { owner, ownIds: [...new Set([owner, stored.owner])], since: Date.parse(stored.since) };
}

/** The owner's id where the data folder cannot be written: the stored one, or the one that a first run would store. */
export function ownerWithoutWriting(pantry: Pantry): string {
  const name = pantry.config.owner ?? (statIfExists(path.join(pantry.home, FILE)) ? undefined : gitEmail(pantry));
  return name ? ownerId(name) : identityOf(pantry).owner;
}
