import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { expandHome, isInside } from '@/lib/base/files/names';

const strings = z._default(z.array(z.string()), []);
const flag = (fallback: boolean) => z._default(z.boolean(), fallback);

/** A path that stays inside the project: it may come from a repository that someone else wrote. */
const projectPath = z
  .string()
  .check(
    z.refine(
      (file) =>
        file !== '' &&
        !path.win32.isAbsolute(file) &&
        !file.split(/[\\/]/).some((part) => part === '..' || part.toLowerCase() === '.git'),
      'expected a relative path inside the project',
    ),
  );

/** The keys that a project's own settings may override. */
export const placesShape = {
  record: z.optional(z.partial(z.object({ signals: projectPath, plans: projectPath }))),
  files: z.optional(
    z.partial(z.object({ rules: projectPath, voice: projectPath, figures: projectPath, notes: projectPath })),
  ),
};

const configSchema = z.object({
  /** Any text that is the same on all of one person's machines. Only its hash is stored. */
  owner: z.optional(z.string()),
  /** More stores to read, by harness id. */
  roots: z._default(z.record(z.string(), z.array(z.string())), {}),
  /** Words and phrases to redact. */
  deny: strings,
  projects: z._default(z.record(z.string(), z.object({ excluded: flag(false), private: flag(false) })), {}),
  kinds: z._default(z.record(z.string(), z.object({ enabled: flag(false) })), {}),
  gate: z.prefault(z.object({ enabled: flag(true), skipPhrases: z._default(z.array(z.string()), ['just do it']) }), {}),
  ...placesShape,
});

export type Config = z.infer<typeof configSchema>;

export function configFile(home: string): string {
  return path.join(home, 'config.json');
}

export function loadConfig(home: string): Config {
  return readJson(configFile(home), configSchema) ?? configSchema.parse({});
}

/** Whether the owner marked this project, or a folder above it, as excluded or private. */
export function isMarked(
  { config, userHome }: { config: Config; userHome: string },
  project: string | null,
  mark: 'excluded' | 'private',
): boolean {
  if (project === null) return false;
  return Object.entries(config.projects).some(
    ([folder, marks]) => marks[mark] && isInside(expandHome(folder, userHome), project),
  );
}
