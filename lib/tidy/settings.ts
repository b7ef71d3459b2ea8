import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { configFile } from '@/lib/core/config/config';
import { PROJECT_SETTINGS_FILE } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';

const texts = z._default(z.array(z.string().check(z.minLength(1))), []);
const stepSchema = z.object({ name: z.string().check(z.minLength(1)), commands: texts });
const tidySchema = z.object({
  /** For a repository whose default branch cannot be told from its remote or its name. */
  defaultBranch: z.optional(z.string()),
  /** Branch names, in which `*` stands for anything. */
  protected: texts,
  regenerate: texts,
  steps: z._default(z.array(stepSchema), []),
});
const fileSchema = z.object({ tidy: z.optional(tidySchema) });

export type TidySettings = z.infer<typeof tidySchema>;
export type TidyStep = z.infer<typeof stepSchema>;

/** The file with a project's `tidy` key, or with the owner's for `null`. */
export function settingsFile(pantry: Pantry, project: string | null): string {
  return project === null ? configFile(pantry.home) : path.join(project, PROJECT_SETTINGS_FILE);
}

export function readTidySettings(file: string): TidySettings {
  return readJson(file, fileSchema)?.tidy ?? tidySchema.parse({});
}

/** The project's own settings, followed by the owner's, which hold in every project. */
export function loadTidySettings(pantry: Pantry, project: string | null): TidySettings {
  const owners = readTidySettings(settingsFile(pantry, null));
  if (project === null) return owners;
  const own = readTidySettings(settingsFile(pantry, project));
  return {
    defaultBranch: own.defaultBranch,
    protected: [...own.protected, ...owners.protected],
    regenerate: [...own.regenerate, ...owners.regenerate],
    steps: [...own.steps, ...owners.steps],
  };
}
