import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { type Config, placesShape } from './config';
import { refusePrivacyKeys } from './privacy-keys';

/** Committed with the project, so it holds no machine path, and any command in it is data until approved. */
export const PROJECT_SETTINGS_FILE = '.pantry-signals.json';

const settingsSchema = z.object({ ...placesShape, gate: z.optional(z.object({ enabled: z.optional(z.boolean()) })) });

export interface ProjectSettings {
  record: { signals: string; plans: string };
  /** With no `rules`, a rule goes in the file that each harness in use reads. */
  files: { rules?: string; voice: string; figures: string; notes: string };
  gateEnabled: boolean;
}

function readOwnSettings(file: string) {
  const settings = readJson(file, settingsSchema);
  if (settings) refusePrivacyKeys(file);
  return settings;
}

/** The project's own settings over the owner's config over the defaults. `null` gives the user scope's. */
export function loadProjectSettings(config: Config, checkout: string | null): ProjectSettings {
  const own = checkout === null ? null : readOwnSettings(path.join(checkout, PROJECT_SETTINGS_FILE));
  return {
    record: { signals: 'signals', plans: 'plans', ...config.record, ...own?.record },
    files: { voice: 'VOICE.md', figures: 'FIGURES.md', notes: 'docs/notes', ...config.files, ...own?.files },
    gateEnabled: config.gate.enabled && (own?.gate?.enabled ?? true),
  };
}
