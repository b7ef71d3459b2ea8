import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { isMarked } from '@/lib/core/config/config';
import { loadProjectSettings, PROJECT_SETTINGS_FILE } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Connection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import type { Machine } from '@/lib/harness/harness';
import { GATE_VARIABLE } from './texts';

/** This switch works when nothing else can be read. */
export function isSwitchedOff(env: Machine['env']): boolean {
  return /^(off|0|false|no)$/i.test(env[GATE_VARIABLE]?.trim() ?? '');
}

/** The project's own switch, read without the owner's config. */
export function isOnInProject({ checkout }: Location): boolean {
  const schema = z.object({ gate: z.optional(z.object({ enabled: z.optional(z.boolean()) })) });
  return readJson(path.join(checkout, PROJECT_SETTINGS_FILE), schema)?.gate?.enabled ?? true;
}

/** Why the gate is off in this checkout, or `null` if it is on. Throws if the project's settings cannot be read. */
export function whyGateIsOff(pantry: Pantry, location: Location, connection: Connection): string | null {
  if (isSwitchedOff(pantry.env)) return `${GATE_VARIABLE} is off`;
  if (!connection.gate) return 'the project was connected with --no-gate';
  if (isMarked(pantry, location.project, 'excluded')) return 'the project is excluded in the config';
  const isEnabled = pantry.config.gate.enabled && loadProjectSettings(pantry.config, location.checkout).gateEnabled;
  return isEnabled ? null : 'gate.enabled is false';
}
