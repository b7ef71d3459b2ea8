import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { expandHome, isInside } from '@/lib/base/files/names';
import { isOpenToOthers, makePrivate, PRIVATE_FOLDER } from '@/lib/base/files/private';
import type { Harness, Machine } from '@/lib/harness/harness';
import { type Config, loadConfig } from '../config/config';
import type { Kind } from './kind';

/** What every rule needs to know about the world. Making one reads the config and writes nothing. */
export interface Pantry extends Machine {
  /** The product's own data folder. */
  home: string;
  /** Where the product is installed. */
  packageRoot: string;
  config: Config;
  /** Epoch milliseconds. */
  now(): number;
  harnesses: readonly Harness[];
  /** In the order in which they unlock. */
  kinds: readonly Kind[];
  /** Runs when the outcome log or a role's has grown, for what is worked out from them. */
  afterCommit?(pantry: Pantry): void;
}

export type Registries = Pick<Pantry, 'harnesses' | 'kinds' | 'afterCommit'>;

function clockFrom(fixed: string | undefined): () => number {
  if (!fixed) return Date.now;
  const time = Date.parse(fixed);
  if (Number.isNaN(time)) {
    throw new PantryError(
      'usage',
      `PANTRY_SIGNALS_NOW is "${fixed}". It must be an ISO time, such as 2026-03-01T09:00:00Z.`,
    );
  }
  return () => time;
}

export function locateHome(env: Machine['env']): { userHome: string; home: string } {
  const userHome = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || os.homedir();
  return { userHome, home: expandHome(env.PANTRY_SIGNALS_HOME || path.join(userHome, '.pantry-signals'), userHome) };
}

export function createPantry(registries: Registries, env: Machine['env']): Pantry {
  const { userHome, home } = locateHome(env);
  return {
    ...registries,
    env,
    userHome,
    home,
    packageRoot: env.PANTRY_SIGNALS_ROOT ?? process.cwd(),
    config: loadConfig(home),
    now: clockFrom(env.PANTRY_SIGNALS_NOW),
  };
}

export function makeHomePrivate({ home, userHome }: Pantry): void {
  // A data folder that is also a home or a repository holds files that are not the product's to change.
  const isShared = isInside(home, userHome) || fs.existsSync(path.join(home, '.git'));
  makePrivate(fs.realpathSync(home), { recursive: !isShared });
}

/** A path in the data folder, about to be written. The folder is first made, or made private. */
export function homePath(pantry: Pantry, ...parts: string[]): string {
  if (!fs.existsSync(pantry.home)) fs.mkdirSync(pantry.home, { recursive: true, mode: PRIVATE_FOLDER });
  else if (isOpenToOthers(fs.statSync(pantry.home))) makeHomePrivate(pantry);
  return path.join(pantry.home, ...parts);
}
